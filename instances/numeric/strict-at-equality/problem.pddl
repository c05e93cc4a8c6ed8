(define (problem strict-at-equality-1)
  (:domain strict-at-equality)
  (:init (ready) (= (x) 0))
  (:goal (> (x) 2)))
