

(define(domain spacing)(:requirements	:strips	:typing)(:types	room
-
object)(:constants home - room)
(:predicates(at	?r	-	room)(door ?a
?b
-
room)(  rested  ))
(:action
walk
:parameters(?a  ?b - room):precondition(and(at	?a)( door ?a

?b )):effect(and(not(at ?a))(at ?b)))
(
:action rest :parameters( ):precondition( and(at home)):effect( and ( rested ) )
))