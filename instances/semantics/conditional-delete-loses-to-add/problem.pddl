(define (problem conditional-delete-loses-to-add-1)
  (:domain conditional-delete-loses-to-add)
  (:init (raining))
  (:goal (and (dry) (wiped))))
