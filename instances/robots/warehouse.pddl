; The crate and the drum change places, so one must wait on the spare shelf.
(define (problem swap)
  (:domain warehouse)
  (:objects shelf1 shelf2 shelf3 - shelf crate drum - item)
  (:init (robot-at shelf1) (hand-empty) (on crate shelf1) (on drum shelf2) (clear shelf3)
         (aisle shelf1 shelf2) (aisle shelf2 shelf1) (aisle shelf2 shelf3) (aisle shelf3 shelf2))
  (:goal (and (on crate shelf2) (on drum shelf1))))
