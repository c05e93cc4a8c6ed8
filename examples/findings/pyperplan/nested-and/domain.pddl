(define (domain d)
  (:requirements :strips)
  (:predicates (p))
  (:action a
    :parameters ()
    :precondition (and (and (p)))
    :effect (p)))
