(define (domain d)
  (:requirements :strips)
  (:predicates (p))
  (:action a
    :parameters ()
    :precondition (and)
    :effect (p))
  (:action b
    :parameters ()
    :precondition (p)
    :effect (and)))
