(define (domain forall-when-effect)
  (:requirements :strips :typing :conditional-effects)
  (:types thing place)
  (:predicates (bag-at ?p - place) (at ?t - thing ?p - place) (packed ?t - thing))
  (:action carry
    :parameters (?a ?b - place)
    :precondition (bag-at ?a)
    :effect (and (not (bag-at ?a)) (bag-at ?b)
      (forall (?t - thing) (when (packed ?t) (and (not (at ?t ?a)) (at ?t ?b))))))
  (:action pack
    :parameters (?t - thing ?p - place)
    :precondition (and (at ?t ?p) (bag-at ?p))
    :effect (packed ?t))
  (:action unpack
    :parameters (?t - thing)
    :precondition (packed ?t)
    :effect (not (packed ?t))))
