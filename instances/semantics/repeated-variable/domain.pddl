(define (domain repeated-variable)
  (:requirements :strips)
  (:predicates (likes ?a ?b) (proud ?a))
  (:action boast
    :parameters (?a)
    :precondition (likes ?a ?a)
    :effect (proud ?a))
  (:action flatter
    :parameters (?a ?b)
    :precondition (likes ?a ?b)
    :effect (likes ?b ?b)))
