(define (domain d)
  (:requirements :strips :existential-preconditions :typing)
  (:types key)
  (:predicates (open))
  (:action unlock
    :parameters ()
    :precondition (exists (?k - key) (and))
    :effect (open)))
