(define (domain two-assignments-by-aliasing)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (f ?o))
  (:action set
    :parameters (?first ?second)
    :precondition (and (ready))
    :effect (and (not (ready)) (done) (assign (f ?first) 1) (assign (f ?second) 2))))
