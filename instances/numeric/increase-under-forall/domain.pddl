(define (domain increase-under-forall)
  (:requirements :strips :conditional-effects :numeric-fluents)
  (:predicates (ready) (done))
  (:functions (x) (f ?o))
  (:action sum
    :parameters ()
    :precondition (and (ready))
    :effect (and (not (ready)) (done) (forall (?o) (and (increase (x) (f ?o)) (assign (f ?o) 0))))))
