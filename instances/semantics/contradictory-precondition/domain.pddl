(define (domain contradictory-precondition)
  (:requirements :strips :negative-preconditions)
  (:predicates (lit ?l) (ready) (done))
  (:action light
    :parameters (?l)
    :precondition (and)
    :effect (lit ?l))
  (:action compare
    :parameters (?a ?b)
    :precondition (and (lit ?a) (not (lit ?b)))
    :effect (done)))
