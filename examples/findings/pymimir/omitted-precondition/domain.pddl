(define (domain d)
  (:requirements :strips)
  (:predicates (p))
  (:action a
    :parameters ()
    :effect (p)))
