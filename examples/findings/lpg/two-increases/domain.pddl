(define (domain d)
  (:requirements :strips :numeric-fluents)
  (:predicates (p))
  (:functions (f) - number)
  (:action a
    :parameters ()
    :precondition (<= (f) 15)
    :effect (and (increase (f) 4) (increase (f) 1))))
