(define (domain d)
  (:requirements :strips :negative-preconditions)
  (:predicates (q) (p))
  (:action a
    :parameters ()
    :precondition (not (q))
    :effect (p))
  (:action b
    :parameters ()
    :precondition (and)
    :effect (and (not (q)) (q))))
