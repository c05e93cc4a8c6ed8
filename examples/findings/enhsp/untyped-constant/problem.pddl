(define (problem x)
  (:domain d)
  (:init (p o1))
  (:goal (q)))
