(define (domain d)
  (:requirements :strips :derived-predicates :negative-preconditions)
  (:predicates (p) (q) (r))
  (:derived (r) (not (q)))
  (:derived (q) (p))
  (:action a
    :parameters ()
    :precondition (p)
    :effect (not (p))))
