(define (problem undefined-effect-condition-1)
  (:domain undefined-effect-condition)
  (:init (ready) (= (x) 0))
  (:goal (done)))
