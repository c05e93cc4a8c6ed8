(define (problem p) (:domain sums)
  (:init (start) (= (total-cost) 0)) (:goal (done)) (:metric minimize (total-cost)))
