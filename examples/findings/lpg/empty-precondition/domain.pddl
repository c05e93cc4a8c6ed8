(define (domain d)
  (:requirements :strips)
  (:predicates (q) (p))
  (:action a
    :parameters ()
    :precondition (and)
    :effect (p)))
