(define (problem goal-already-true-1)
  (:domain goal-already-true)
  (:init (on))
  (:goal (on)))
