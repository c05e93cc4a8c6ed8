(define (domain d)
  (:requirements :strips :existential-preconditions)
  (:predicates (p ?x) (q))
  (:action a
    :parameters ()
    :precondition (exists (?y) (p ?y))
    :effect (q)))
