(define(problem p)(:domain spacing)(:objects
	a
	b - room)(:init(at a)(door	a	b)(door b
home))(:goal(and(rested))))