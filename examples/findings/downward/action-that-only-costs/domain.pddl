(define (domain d)
  (:requirements :strips :action-costs)
  (:predicates (p))
  (:functions (total-cost) - number)
  (:action a
    :parameters ()
    :precondition (and)
    :effect (increase (total-cost) 1)))
