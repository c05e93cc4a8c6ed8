(define (domain negation-without-and) (:requirements :strips :negative-preconditions)
  (:predicates (locked) (shut))
  (:action unlock :parameters () :precondition (locked) :effect (not (locked)))
  (:action open :parameters () :precondition (not (locked)) :effect (not (shut))))
