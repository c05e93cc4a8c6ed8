(define (domain transfer-to-itself)
  (:requirements :strips :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (f ?o))
  (:action move
    :parameters (?from ?to)
    :precondition (and (>= (f ?from) 1) (< (f ?to) 5))
    :effect (and (decrease (f ?from) 1) (increase (f ?to) 1))))
