(define (problem divide-by-zero-precondition-1)
  (:domain divide-by-zero-precondition)
  (:init (ready) (= (z) 0))
  (:goal (done)))
