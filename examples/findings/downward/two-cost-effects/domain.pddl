(define (domain d)
  (:requirements :strips :action-costs)
  (:predicates (q) (p))
  (:functions (total-cost) - number)
  (:action a
    :parameters ()
    :precondition (p)
    :effect (and (q) (increase (total-cost) 1) (increase (total-cost) 1))))
