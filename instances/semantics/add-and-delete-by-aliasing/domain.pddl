(define (domain add-and-delete-by-aliasing)
  (:requirements :strips)
  (:predicates (at ?p) (moved))
  (:action move
    :parameters (?from ?to)
    :precondition (at ?from)
    :effect (and (at ?to) (not (at ?from)) (moved))))
