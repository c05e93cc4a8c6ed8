(define (domain d)
  (:requirements :strips :existential-preconditions :typing)
  (:types key)
  (:predicates (p) (q))
  (:action a
    :parameters ()
    :precondition (exists (?k - key) (p))
    :effect (q)))
