(define (domain d)
  (:requirements :strips :disjunctive-preconditions)
  (:predicates (p))
  (:action a
    :parameters ()
    :precondition (and (or (p)) (imply (p) (p)))
    :effect (p)))
