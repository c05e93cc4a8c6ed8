(define (domain d)
  (:requirements :strips :equality)
  (:constants o1)
  (:predicates (q) (p))
  (:action a
    :parameters (?x)
    :precondition (= ?x o1)
    :effect (p)))
