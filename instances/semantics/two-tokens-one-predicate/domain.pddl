(define (domain two-tokens-one-predicate)
  (:requirements :strips)
  (:predicates (token ?p) (edge ?a ?b))
  (:action push
    :parameters (?a ?b)
    :precondition (and (token ?a) (edge ?a ?b))
    :effect (and (not (token ?a)) (token ?b))))
