(define (problem x)
  (:domain d)
  (:init (= (f) 7))
  (:goal (= (f) 14)))
