(define (domain fractional-costs)
  (:requirements :strips :action-costs)
  (:predicates (home) (stop) (work))
  (:functions (total-cost) - number)
  (:action bus
    :parameters ()
    :precondition (home)
    :effect (and (not (home)) (stop) (increase (total-cost) 0.6)))
  (:action tram
    :parameters ()
    :precondition (stop)
    :effect (and (not (stop)) (work) (increase (total-cost) 0.6)))
  (:action taxi
    :parameters ()
    :precondition (home)
    :effect (and (not (home)) (work) (increase (total-cost) 1.25))))
