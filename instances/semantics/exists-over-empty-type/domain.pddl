(define (domain exists-over-empty-type)
  (:requirements :strips :typing :existential-preconditions)
  (:types key tool)
  (:predicates (held ?t - tool) (open))
  (:action unlock
    :parameters ()
    :precondition (exists (?k - key) (and))
    :effect (open))
  (:action take
    :parameters (?t - tool)
    :precondition (and)
    :effect (held ?t))
  (:action force
    :parameters (?t - tool)
    :precondition (held ?t)
    :effect (open)))
