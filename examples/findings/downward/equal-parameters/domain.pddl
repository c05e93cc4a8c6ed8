(define (domain d)
  (:requirements :strips :equality)
  (:predicates (at ?x) (lit) (done))
  (:action move
    :parameters (?x ?y)
    :precondition (and (at ?x) (= ?x ?y))
    :effect (and (not (at ?x)) (at ?y) (lit)))
  (:action use
    :parameters ()
    :precondition (lit)
    :effect (and (not (lit)) (done))))
