(define (domain d)
  (:requirements :strips)
  (:predicates (q) (p))
  (:action a
    :parameters ()
    :precondition (p)
    :effect (and (q) (not (q)))))
