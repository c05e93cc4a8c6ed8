(define (domain untyped-tail-of-a-list)
  (:requirements :strips :typing)
  (:types letter)
  (:predicates (sent ?x) (wrapped ?x))
  (:action post
    :parameters (?l - letter)
    :precondition (and)
    :effect (sent ?l))
  (:action wrap
    :parameters (?x)
    :precondition (and)
    :effect (wrapped ?x))
  (:action ship
    :parameters (?x)
    :precondition (wrapped ?x)
    :effect (sent ?x)))
