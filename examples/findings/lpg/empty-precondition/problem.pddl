(define (problem x)
  (:domain d)
  (:init (q))
  (:goal (p)))
