(define (domain metric-with-weights)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x) (y))
  (:action small
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (done) (increase (x) 1) (increase (y) 1)))
  (:action large
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (done) (increase (x) 2) (increase (y) 6))))
