"""The one order of "simpler". Each accepted edit goes strictly down it, so shrinking ends."""

from fractions import Fraction

from harness.domains import Grid, PddlTask, Puzzle
from harness.model import Task
from harness.pddl import walk
from harness.pddl.syntax import Atom, FunctionTerm, Typed
from harness.shrink.edits import weight
from harness.shrink.passes.pddl.text import foreign_sections


def structure(task: Task) -> tuple[int, ...]:
    """PDDL: actions, objects, words in the domain and the goal. Boards: cells."""
    if isinstance(task, Grid):
        plain = task.terrain.costs.count(task.terrain.scale)
        return len(task.terrain.costs), task.diagonal, len(task.terrain.costs) - plain
    if isinstance(task, Puzzle):
        return (len(task.start),)
    assert isinstance(task, PddlTask)
    domain, problem = task.domain, task.problem
    words = sum(map(_words, walk.nodes(domain, problem.goal))) + bool(problem.metric)
    return len(domain.actions), len(domain.constants) + len(problem.objects), words


def _words(node: walk.Node) -> int:
    if isinstance(node, Typed):
        return len(node.types)
    return 2 + len(node.terms) if isinstance(node, Atom | FunctionTerm) else 1


def detail(task: Task) -> tuple[int, ...]:
    if isinstance(task, Grid):
        return (sum(map(weight, task.terrain.prices.values())),)
    if isinstance(task, Puzzle):
        return (sum(tile != home for tile, home in zip(task.start, task.goal, strict=True)),)
    assert isinstance(task, PddlTask)
    numbers = [node for node in walk.nodes(task.domain) if isinstance(node, Fraction)]
    numbers += [value for _, value in task.problem.values]
    facts = len(task.problem.init) + len(task.problem.values)
    characters = len(task.domain_text) + len(task.problem_text)
    return facts, sum(map(weight, numbers)), len(foreign_sections(task)), characters
