(define (domain delete-of-a-false-atom)
  (:requirements :strips)
  (:predicates (at ?p) (road ?a ?b) (swept ?p))
  (:action walk
    :parameters (?a ?b)
    :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b)))
  (:action sweep
    :parameters (?p)
    :precondition (and)
    :effect (and (not (at ?p)) (swept ?p))))
