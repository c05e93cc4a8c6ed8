; Items are sold only in bundles of three.
(define (domain cover)
  (:requirements :strips :typing :action-costs)
  (:types item bundle)
  (:predicates (own ?i - item) (holds ?b - bundle ?i ?j ?k - item))
  (:functions (total-cost) - number (price ?b - bundle) - number)
  (:action buy
    :parameters (?b - bundle ?i ?j ?k - item)
    :precondition (holds ?b ?i ?j ?k)
    :effect (and (own ?i) (own ?j) (own ?k) (increase (total-cost) (price ?b)))))
