(define (domain d)
  (:requirements :strips :durative-actions :numeric-fluents)
  (:predicates (r) (p) (q))
  (:functions (g) - number (f) - number)
  (:durative-action a
    :parameters ()
    :duration (= ?duration 1)
    :condition (and (at start (p)))
    :effect (and (at start (increase (f) (g))) (at end (q))))
  (:durative-action b
    :parameters ()
    :duration (= ?duration 1)
    :condition (and (at start (p)))
    :effect (and (at start (increase (g) 1)) (at end (r)))))
