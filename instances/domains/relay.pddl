; Each lamp lights the next, and stays lit.
(define (domain relay)
  (:requirements :strips :typing)
  (:types lamp)
  (:predicates (lit ?l - lamp) (wired ?from ?to - lamp))
  (:action light
    :parameters (?from ?to - lamp)
    :precondition (and (lit ?from) (wired ?from ?to))
    :effect (lit ?to)))
