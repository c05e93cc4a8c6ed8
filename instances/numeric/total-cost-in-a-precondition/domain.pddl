(define (domain total-cost-in-a-precondition)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (total-cost))
  (:action cheap
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (increase (total-cost) 1)))
  (:action dear
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (increase (total-cost) 4)))
  (:action finish
    :parameters ()
    :precondition (and (>= (total-cost) 3) (< (total-cost) 5))
    :effect (and (done) (increase (total-cost) 1))))
