(define (domain d)
  (:requirements :strips :action-costs :conditional-effects)
  (:predicates (p) (u) (q) (r) (s) (v))
  (:functions (total-cost) - number)
  (:action a
    :parameters ()
    :precondition (and)
    :effect (and (p) (increase (total-cost) 1)))
  (:action b
    :parameters ()
    :precondition (q)
    :effect (and (increase (total-cost) 12) (r)))
  (:action c
    :parameters ()
    :precondition (and)
    :effect (and (increase (total-cost) 20) (s)))
  (:action d
    :parameters ()
    :precondition (and (u) (r))
    :effect (and (increase (total-cost) 4) (s)))
  (:action e
    :parameters ()
    :precondition (p)
    :effect (and (when (v) (and (u) (not (v)))) (increase (total-cost) 2) (q))))
