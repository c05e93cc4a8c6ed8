; Gripper with one-way doors of different costs. Dropping a ball is free.
(define (domain gripper-doors)
  (:requirements :strips :typing :action-costs)
  (:types room ball gripper)
  (:predicates (at-robby ?r - room) (at ?b - ball ?r - room) (door ?from ?to - room)
               (free ?g - gripper) (carry ?b - ball ?g - gripper))
  (:functions (total-cost) - number (distance ?from ?to - room) - number)
  (:action move
    :parameters (?from ?to - room)
    :precondition (and (at-robby ?from) (door ?from ?to))
    :effect (and (not (at-robby ?from)) (at-robby ?to)
                 (increase (total-cost) (distance ?from ?to))))
  (:action pick
    :parameters (?b - ball ?r - room ?g - gripper)
    :precondition (and (at ?b ?r) (at-robby ?r) (free ?g))
    :effect (and (not (at ?b ?r)) (not (free ?g)) (carry ?b ?g) (increase (total-cost) 1)))
  (:action drop
    :parameters (?b - ball ?r - room ?g - gripper)
    :precondition (and (carry ?b ?g) (at-robby ?r))
    :effect (and (not (carry ?b ?g)) (at ?b ?r) (free ?g))))
