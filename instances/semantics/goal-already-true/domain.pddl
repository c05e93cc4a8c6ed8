(define (domain goal-already-true)
  (:requirements :strips)
  (:predicates (on) (off))
  (:action switch-off
    :parameters ()
    :precondition (on)
    :effect (and (not (on)) (off)))
  (:action switch-on
    :parameters ()
    :precondition (off)
    :effect (and (not (off)) (on))))
