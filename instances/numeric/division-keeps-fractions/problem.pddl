(define (problem division-keeps-fractions-1)
  (:domain division-keeps-fractions)
  (:init (ready) (= (x) 7))
  (:goal (= (x) 3.5)))
