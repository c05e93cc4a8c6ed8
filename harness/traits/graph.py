"""The traits of graphs."""

from harness.traits.trait import Trait

TRAITS = (Trait("several-goals", "Any of several nodes is a goal", lambda g: len(g.goals) > 1),)
