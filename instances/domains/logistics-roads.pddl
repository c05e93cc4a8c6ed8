; One truck of limited capacity on one-way roads of different lengths.
(define (domain logistics-roads)
  (:requirements :strips :typing :action-costs)
  (:types town package count)
  (:predicates (truck-at ?t - town) (at ?p - package ?t - town) (aboard ?p - package)
               (road ?from ?to - town) (load ?n - count) (next ?less ?more - count))
  (:functions (total-cost) - number (distance ?from ?to - town) - number)
  (:action drive
    :parameters (?from ?to - town)
    :precondition (and (truck-at ?from) (road ?from ?to))
    :effect (and (not (truck-at ?from)) (truck-at ?to)
                 (increase (total-cost) (distance ?from ?to))))
  (:action pick-up
    :parameters (?p - package ?t - town ?less ?more - count)
    :precondition (and (at ?p ?t) (truck-at ?t) (load ?less) (next ?less ?more))
    :effect (and (not (at ?p ?t)) (aboard ?p) (not (load ?less)) (load ?more)
                 (increase (total-cost) 1)))
  (:action put-down
    :parameters (?p - package ?t - town ?less ?more - count)
    :precondition (and (aboard ?p) (truck-at ?t) (load ?more) (next ?less ?more))
    :effect (and (not (aboard ?p)) (at ?p ?t) (not (load ?more)) (load ?less)
                 (increase (total-cost) 1))))
