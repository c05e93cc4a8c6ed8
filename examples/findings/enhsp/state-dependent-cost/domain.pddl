(define (domain d)
  (:requirements :strips :numeric-fluents)
  (:predicates (p) (q) (r))
  (:functions (f) - number (g) - number)
  (:action a
    :parameters ()
    :precondition (q)
    :effect (and (assign (f) 9) (increase (g) 1) (not (q)) (r)))
  (:action b
    :parameters ()
    :precondition (r)
    :effect (and (increase (g) 3) (not (r)) (p)))
  (:action c
    :parameters ()
    :precondition (and (r) (> (f) 0))
    :effect (and (increase (g) (f)) (not (r)) (p))))
