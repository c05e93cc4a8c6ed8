(define (problem p) (:domain without-and) (:init (a)) (:goal (done)))
