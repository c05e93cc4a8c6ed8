; A fuse can be mended only while a match burns, and only one at a time.
(define (domain cellar)
  (:requirements :typing :durative-actions)
  (:types match fuse)
  (:predicates (unused ?m - match) (light ?m - match) (mended ?f - fuse) (hand-free))
  (:durative-action burn
    :parameters (?m - match)
    :duration (= ?duration 7)
    :condition (at start (unused ?m))
    :effect (and (at start (not (unused ?m))) (at start (light ?m)) (at end (not (light ?m)))))
  (:durative-action mend
    :parameters (?f - fuse ?m - match)
    :duration (= ?duration 3)
    :condition (and (at start (hand-free)) (over all (light ?m)))
    :effect (and (at start (not (hand-free))) (at end (hand-free)) (at end (mended ?f)))))
