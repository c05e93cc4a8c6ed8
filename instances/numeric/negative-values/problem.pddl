(define (problem negative-values-1)
  (:domain negative-values)
  (:init (ready) (= (x) 1) (= (k) -1))
  (:goal (= (x) -6)))
