(define (domain negative-goal)
  (:requirements :strips :negative-preconditions)
  (:predicates (dirty ?d) (fed))
  (:action eat
    :parameters (?d)
    :precondition (and)
    :effect (and (fed) (dirty ?d)))
  (:action wash
    :parameters (?d)
    :precondition (dirty ?d)
    :effect (not (dirty ?d))))
