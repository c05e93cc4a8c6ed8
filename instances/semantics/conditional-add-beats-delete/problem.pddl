(define (problem conditional-add-beats-delete-1)
  (:domain conditional-add-beats-delete)
  (:init (charged) (plugged))
  (:goal (and (used) (charged))))
