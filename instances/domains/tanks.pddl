; One pump fills one tank at a time, for as long as the plan chooses.
(define (domain tanks)
  (:requirements :typing :numeric-fluents :durative-actions :duration-inequalities)
  (:types tank)
  (:predicates (idle))
  (:functions (level ?t - tank) (rate ?t - tank))
  (:durative-action fill
    :parameters (?t - tank)
    :duration (and (>= ?duration 2) (<= ?duration 8))
    :condition (at start (idle))
    :effect (and
      (at start (not (idle)))
      (at end (idle))
      (at end (increase (level ?t) (* ?duration (rate ?t)))))))
