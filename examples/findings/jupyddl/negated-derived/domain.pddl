(define (domain d)
  (:requirements :strips :derived-predicates :negative-preconditions)
  (:predicates (q) (p))
  (:derived (q) (and))
  (:action a
    :parameters ()
    :precondition (not (q))
    :effect (p)))
