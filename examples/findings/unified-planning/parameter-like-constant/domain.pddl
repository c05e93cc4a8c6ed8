(define (domain d)
  (:requirements :strips)
  (:constants c)
  (:predicates (p ?x) (q))
  (:action a
    :parameters (?c)
    :precondition (p c)
    :effect (q)))
