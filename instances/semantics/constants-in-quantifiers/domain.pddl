(define (domain constants-in-quantifiers)
  (:requirements :strips :typing :universal-preconditions)
  (:types door)
  (:constants front - door)
  (:predicates (locked ?d - door) (away))
  (:action lock
    :parameters (?d - door)
    :precondition (and)
    :effect (locked ?d))
  (:action leave
    :parameters ()
    :precondition (forall (?d - door) (locked ?d))
    :effect (away)))
