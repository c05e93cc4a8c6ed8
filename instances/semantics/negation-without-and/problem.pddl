(define (problem p) (:domain negation-without-and) (:init (locked) (shut)) (:goal (not (shut))))
