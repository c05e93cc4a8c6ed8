; A robot takes ingredients with its single hand and puts them in dishes.
(define (domain kitchen)
  (:requirements :strips :typing)
  (:types ingredient dish)
  (:predicates (on-counter ?i - ingredient) (holding ?i - ingredient) (hand-empty)
               (in ?i - ingredient ?d - dish))
  (:action take
    :parameters (?i - ingredient)
    :precondition (and (on-counter ?i) (hand-empty))
    :effect (and (not (on-counter ?i)) (not (hand-empty)) (holding ?i)))
  (:action put
    :parameters (?i - ingredient ?d - dish)
    :precondition (holding ?i)
    :effect (and (not (holding ?i)) (in ?i ?d) (hand-empty))))
