(define (domain undefined-under-not)
  (:requirements :strips :negative-preconditions :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (u))
  (:action finish
    :parameters ()
    :precondition (and (not (> (u) 5)))
    :effect (and (done)))
  (:action set-u
    :parameters ()
    :precondition (and (ready))
    :effect (and (assign (u) 1))))
