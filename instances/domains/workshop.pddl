; A machine runs one job at a time, and only while that job is open.
(define (domain workshop)
  (:requirements :typing :durative-actions)
  (:types job machine)
  (:predicates
    (short ?j - job) (medium ?j - job) (long ?j - job)
    (open ?j - job) (done ?j - job) (idle ?m - machine))
  (:durative-action run-short
    :parameters (?j - job ?m - machine)
    :duration (= ?duration 4)
    :condition (and (at start (short ?j)) (at start (idle ?m)) (over all (open ?j)))
    :effect (and (at start (not (idle ?m))) (at end (idle ?m)) (at end (done ?j))))
  (:durative-action run-medium
    :parameters (?j - job ?m - machine)
    :duration (= ?duration 6)
    :condition (and (at start (medium ?j)) (at start (idle ?m)) (over all (open ?j)))
    :effect (and (at start (not (idle ?m))) (at end (idle ?m)) (at end (done ?j))))
  (:durative-action run-long
    :parameters (?j - job ?m - machine)
    :duration (= ?duration 10)
    :condition (and (at start (long ?j)) (at start (idle ?m)) (over all (open ?j)))
    :effect (and (at start (not (idle ?m))) (at end (idle ?m)) (at end (done ?j)))))
