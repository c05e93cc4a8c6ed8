(define (domain negative-values)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x) (k))
  (:action down
    :parameters ()
    :precondition (and (> (x) -8))
    :effect (and (decrease (x) 4)))
  (:action up
    :parameters ()
    :precondition (and (< (x) 0))
    :effect (and (decrease (x) (k)))))
