"""Which failures are taken to have one cause."""

from dataclasses import dataclass
from typing import NamedTuple

from harness.domains import PddlTask
from harness.findings.finding import Finding
from harness.pddl import walk
from harness.pddl.costs import cost_effects
from harness.shrink.order import structure
from harness.shrink.passes.pddl.corners import corners


class Cause(NamedTuple):
    kind: str
    traits: frozenset[str]
    """The features and corners of PDDL that the task has."""

    @classmethod
    def of(cls, finding: Finding) -> "Cause":
        task = finding.task
        traits = {task.kind, *corners(task)}
        if isinstance(task, PddlTask):
            if any(len(list(cost_effects(action))) > 1 for action in task.domain.actions):
                traits.add("several cost effects")
            if any(walk.function_terms(task.domain)):
                traits.add("a cost function")
        return cls(finding.kind, frozenset(traits))

    def explains(self, other: "Cause") -> bool:
        """A task that has all of these traits may well fail for the same reason."""
        return other.kind == self.kind and other.traits >= self.traits


@dataclass(frozen=True, slots=True)
class Failure:
    """The smallest of the failures with one cause."""

    index: int
    finding: Finding
    cause: Cause
    rank: tuple[object, ...]
    """The smaller task comes first, and then the earlier one."""
    origin: str
    """A sentence on where the task came from."""
    count: int = 1

    @classmethod
    def of(cls, index: int, finding: Finding, origin: str) -> "Failure":
        rank = (finding.task.kind, structure(finding.task), index)
        return cls(index, finding, Cause.of(finding), rank, origin)
