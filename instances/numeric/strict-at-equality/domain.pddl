(define (domain strict-at-equality)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x))
  (:action step
    :parameters ()
    :precondition (and (< (x) 5))
    :effect (and (increase (x) 1))))
