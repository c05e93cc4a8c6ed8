; A robot moves objects between shelves, each of which holds one.
(define (domain warehouse)
  (:requirements :strips :typing)
  (:types shelf item)
  (:predicates (robot-at ?s - shelf) (aisle ?from ?to - shelf) (on ?i - item ?s - shelf)
               (clear ?s - shelf) (holding ?i - item) (hand-empty))
  (:action move
    :parameters (?from ?to - shelf)
    :precondition (and (robot-at ?from) (aisle ?from ?to))
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action pick
    :parameters (?i - item ?s - shelf)
    :precondition (and (robot-at ?s) (on ?i ?s) (hand-empty))
    :effect (and (not (on ?i ?s)) (not (hand-empty)) (holding ?i) (clear ?s)))
  (:action place
    :parameters (?i - item ?s - shelf)
    :precondition (and (robot-at ?s) (holding ?i) (clear ?s))
    :effect (and (not (holding ?i)) (not (clear ?s)) (on ?i ?s) (hand-empty))))
