(define (domain d)
  (:requirements :strips :derived-predicates :existential-preconditions)
  (:constants c)
  (:predicates (p ?x) (q ?x) (r))
  (:derived (q ?x) (exists (?x) (p ?x)))
  (:action a
    :parameters ()
    :precondition (q c)
    :effect (r)))
