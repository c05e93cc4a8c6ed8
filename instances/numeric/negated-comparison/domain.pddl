(define (domain negated-comparison)
  (:requirements :strips :negative-preconditions :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x))
  (:action step
    :parameters ()
    :precondition (and (< (x) 5))
    :effect (and (increase (x) 1))))
