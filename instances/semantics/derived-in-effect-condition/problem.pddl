(define (problem derived-in-effect-condition-1)
  (:domain derived-in-effect-condition)
  (:init (fuel))
  (:goal (running)))
