(define (problem undefined-under-not-1)
  (:domain undefined-under-not)
  (:init (ready) )
  (:goal (done)))
