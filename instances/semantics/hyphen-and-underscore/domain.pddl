(define (domain hyphen-and-underscore)
  (:requirements :strips)
  (:predicates (fed ?c) (is-cat ?c) (is_cat ?c))
  (:action feed
    :parameters (?c)
    :precondition (is-cat ?c)
    :effect (fed ?c))
  (:action adopt
    :parameters (?c)
    :precondition (is_cat ?c)
    :effect (is-cat ?c)))
