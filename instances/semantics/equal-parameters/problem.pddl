(define (problem p) (:domain equal-parameters)
  (:objects o) (:init (at o)) (:goal (and (lit) (done))))
