; A vehicle holds one package, and a truck drives between any two locations.
(define (domain logistics)
  (:requirements :strips :typing)
  (:types location package vehicle - object
          truck - vehicle)
  (:predicates (package-at ?p - package ?l - location) (vehicle-at ?v - vehicle ?l - location)
               (in ?p - package ?v - vehicle) (empty ?v - vehicle))
  (:action load
    :parameters (?p - package ?v - vehicle ?l - location)
    :precondition (and (package-at ?p ?l) (vehicle-at ?v ?l) (empty ?v))
    :effect (and (not (package-at ?p ?l)) (not (empty ?v)) (in ?p ?v)))
  (:action unload
    :parameters (?p - package ?v - vehicle ?l - location)
    :precondition (and (in ?p ?v) (vehicle-at ?v ?l))
    :effect (and (not (in ?p ?v)) (package-at ?p ?l) (empty ?v)))
  (:action drive
    :parameters (?t - truck ?from ?to - location)
    :precondition (vehicle-at ?t ?from)
    :effect (and (not (vehicle-at ?t ?from)) (vehicle-at ?t ?to))))
