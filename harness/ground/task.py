"""The finite-domain task: what the grounder makes and every search over PDDL reads.

Facts are numbered variable by variable: variable `v` with value `d` is fact `first_fact[v] + d`.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from harness.model import Kind


class Operator(NamedTuple):
    name: str
    """The plan step, `(name arg …)`. Operators that one action was split into share it."""
    precondition: tuple[int, ...]
    """At most one fact of each variable."""
    effects: tuple[int, ...]
    """Unconditional, at most one fact of each variable."""
    conditional: tuple[tuple[tuple[int, ...], int], ...]
    """(condition, fact). Conditions read the old state. They apply in order after `effects`, and
    the last write to a variable wins."""
    cost: int


class Axiom(NamedTuple):
    """A ground rule. Derived variables are binary and 0 until an axiom makes them 1.

    Layers run to a fixed point in rising order. An axiom asks for the value 0 of a derived variable
    only if that variable belongs to a lower layer.
    """

    layer: int
    condition: tuple[int, ...]
    fact: int


@dataclass(frozen=True)
class GroundTask:
    kind: ClassVar[Kind] = "pddl"
    default_heuristic: ClassVar[str] = "lmcut"

    first_fact: tuple[int, ...]
    """One entry for each variable, then the number of facts."""
    atoms: tuple[str | None, ...]
    """For each fact the atom that it stands for, `(at a b)`; None for "none of these"."""
    derived: int
    """How many variables are derived. They come last, and no operator writes them."""
    initial: tuple[int, ...]
    """The value of each variable; 0 for the derived ones, before any axiom has run."""
    goal: tuple[int, ...]
    operators: tuple[Operator, ...]
    axioms: tuple[Axiom, ...] = ()
    scale: int = 1
    """Operator costs are the task's costs times this, which makes them whole."""
