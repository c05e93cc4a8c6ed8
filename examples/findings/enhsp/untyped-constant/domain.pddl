(define (domain d)
  (:requirements :strips)
  (:constants o1)
  (:predicates (p ?y) (q))
  (:action a
    :parameters (?x)
    :precondition (p o1)
    :effect (q)))
