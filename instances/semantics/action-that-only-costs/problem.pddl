(define (problem p) (:domain action-that-only-costs)
  (:init (= (total-cost) 0)) (:goal (done)) (:metric minimize (total-cost)))
