(define (domain conditional-add-beats-delete)
  (:requirements :strips :conditional-effects)
  (:predicates (charged) (plugged) (used))
  (:action use
    :parameters ()
    :precondition (charged)
    :effect (and (when (plugged) (charged)) (not (charged)) (used)))
  (:action unplug
    :parameters ()
    :precondition (and (used) (plugged))
    :effect (not (plugged)))
  (:action charge
    :parameters ()
    :precondition (plugged)
    :effect (charged)))
