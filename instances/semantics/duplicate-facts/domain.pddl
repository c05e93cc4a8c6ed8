(define (domain duplicate-facts)
  (:requirements :strips)
  (:predicates (coin) (sweet ?s))
  (:action buy
    :parameters (?s)
    :precondition (and (coin) (coin))
    :effect (and (not (coin)) (sweet ?s) (sweet ?s)))
  (:action earn
    :parameters ()
    :precondition (and)
    :effect (coin)))
