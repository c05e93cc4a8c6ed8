(define (domain negated-compounds)
  (:requirements :strips :negative-preconditions :disjunctive-preconditions :existential-preconditions)
  (:predicates (gas) (flame) (lit ?l) (gone))
  (:action blow
    :parameters ()
    :precondition (flame)
    :effect (not (flame)))
  (:action shut
    :parameters ()
    :precondition (gas)
    :effect (not (gas)))
  (:action dim
    :parameters (?l)
    :precondition (lit ?l)
    :effect (not (lit ?l)))
  (:action go
    :parameters ()
    :precondition (and (not (and (gas) (flame))) (not (exists (?l) (lit ?l))))
    :effect (gone)))
