(define (domain quantified-goal)
  (:requirements :strips :typing :universal-preconditions :existential-preconditions)
  (:types guest seat)
  (:predicates (free ?s - seat) (sits ?g - guest ?s - seat))
  (:action seat
    :parameters (?g - guest ?s - seat)
    :precondition (free ?s)
    :effect (and (not (free ?s)) (sits ?g ?s))))
