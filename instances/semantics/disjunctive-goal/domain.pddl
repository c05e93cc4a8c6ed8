(define (domain disjunctive-goal)
  (:requirements :strips :disjunctive-preconditions)
  (:predicates (at ?p) (road ?a ?b))
  (:action walk
    :parameters (?a ?b)
    :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b))))
