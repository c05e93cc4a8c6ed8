(define (domain delete-only-predicate)
  (:requirements :strips)
  (:predicates (ticket) (seen ?f))
  (:action watch
    :parameters (?f)
    :precondition (ticket)
    :effect (and (not (ticket)) (seen ?f))))
