(define (problem negated-comparison-1)
  (:domain negated-comparison)
  (:init (ready) (= (x) 0))
  (:goal (not (< (x) 2))))
