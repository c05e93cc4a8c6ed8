(define (domain undefined-effect-condition)
  (:requirements :strips :conditional-effects :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (u) (x))
  (:action finish
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (done) (when (> (u) 5) (assign (x) 1))))
  (:action set-u
    :parameters ()
    :precondition (and (ready))
    :effect (and (assign (u) 1))))
