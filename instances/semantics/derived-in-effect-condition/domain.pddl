(define (domain derived-in-effect-condition)
  (:requirements :strips :conditional-effects :derived-predicates)
  (:predicates (fuel) (spark) (primed) (running))
  (:derived (primed) (and (fuel) (spark)))
  (:action crank
    :parameters ()
    :precondition (and)
    :effect (and (spark) (when (primed) (running)))))
