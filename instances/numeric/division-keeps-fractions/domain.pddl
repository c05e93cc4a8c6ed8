(define (domain division-keeps-fractions)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x))
  (:action halve
    :parameters ()
    :precondition (and (> (x) 1))
    :effect (and (assign (x) (/ (x) 2)))))
