(define (domain d)
  (:requirements :strips :action-costs)
  (:predicates (p))
  (:functions (total-cost) - number)
  (:action a
    :parameters ()
    :precondition (and)
    :effect (and (p) (increase (total-cost) 1)))
  (:action b
    :parameters ()
    :precondition (and)
    :effect (p)))
