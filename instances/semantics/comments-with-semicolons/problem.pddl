(define (problem p) (:domain comments)
  (:init (a) ; (c) ; not yet
  )
  (:goal (and (done)))) ; the end ;