(define (domain divide-by-zero-precondition)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (z))
  (:action finish
    :parameters ()
    :precondition (and (> (/ 1 (z)) 0))
    :effect (and (done)))
  (:action fix
    :parameters ()
    :precondition (and (< (z) 1))
    :effect (and (increase (z) 1))))
