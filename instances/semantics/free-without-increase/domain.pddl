(define (domain free-without-increase)
  (:requirements :strips :action-costs)
  (:predicates (at ?p) (path ?a ?b) (rail ?a ?b))
  (:functions (total-cost) - number)
  (:action walk
    :parameters (?a ?b)
    :precondition (and (at ?a) (path ?a ?b))
    :effect (and (not (at ?a)) (at ?b)))
  (:action ride
    :parameters (?a ?b)
    :precondition (and (at ?a) (rail ?a ?b))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) 1))))
