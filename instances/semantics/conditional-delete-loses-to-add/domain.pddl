(define (domain conditional-delete-loses-to-add)
  (:requirements :strips :conditional-effects)
  (:predicates (dry) (raining) (wiped) (waited))
  (:action wipe
    :parameters ()
    :precondition (and)
    :effect (and (dry) (wiped) (when (raining) (not (dry)))))
  (:action wait
    :parameters ()
    :precondition (raining)
    :effect (and (not (raining)) (waited))))
