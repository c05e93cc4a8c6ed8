; A travelling salesman may enter each town once.
(define (domain tour)
  (:requirements :strips :typing :action-costs)
  (:types town)
  (:predicates (at ?t - town) (unvisited ?t - town) (visited ?t - town) (road ?from ?to - town))
  (:functions (total-cost) - number (distance ?from ?to - town) - number)
  (:action travel
    :parameters (?from ?to - town)
    :precondition (and (at ?from) (road ?from ?to) (unvisited ?to))
    :effect (and (not (at ?from)) (at ?to) (not (unvisited ?to)) (visited ?to)
                 (increase (total-cost) (distance ?from ?to)))))
