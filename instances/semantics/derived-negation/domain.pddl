(define (domain derived-negation)
  (:requirements :strips :negative-preconditions :existential-preconditions :derived-predicates)
  (:predicates (source ?n) (pipe ?a ?b) (wet ?n) (safe ?n) (mended ?n))
  (:derived (safe ?n) (not (wet ?n)))
  (:derived (wet ?n) (source ?n))
  (:derived (wet ?n) (exists (?m) (and (pipe ?m ?n) (wet ?m))))
  (:action close
    :parameters (?a ?b)
    :precondition (pipe ?a ?b)
    :effect (not (pipe ?a ?b)))
  (:action mend
    :parameters (?n)
    :precondition (safe ?n)
    :effect (mended ?n)))
