(DEFINE (domain d)
  (:requirements :strips)
  (:predicates (p))
  (:action a
    :parameters ()
    :precondition (and)
    :effect (p)))
