(define (domain action-that-only-costs) (:requirements :strips :action-costs)
  (:predicates (done)) (:functions (total-cost) - number)
  (:action wait :parameters () :precondition (and) :effect (increase (total-cost) 1))
  (:action work :parameters () :precondition (and) :effect (and (done) (increase (total-cost) 2))))
