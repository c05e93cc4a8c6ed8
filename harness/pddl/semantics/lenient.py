"""A replay that grants every point on which readings of PDDL differ.

Types are ignored, and nothing is assumed of an atom whose truth rests on a rule, a conditional or
quantified effect, or a name shared with a type. A plan that fails even so fails in any reading.
"""

from collections.abc import Iterator

from harness.model import Plan
from harness.model.plan import Step
from harness.pddl import syntax, walk


def fails_in_any_reading(domain: syntax.Domain, problem: syntax.Problem, plan: Plan) -> bool:
    """For a plan whose actions and objects exist, and whose steps run one after another."""
    actions = {action.name: action for action in domain.actions}
    uncertain = {"=", *(rule.head.name for rule in domain.rules), *(t.name for t in domain.types)}
    for node in walk.nodes(*domain.actions):
        if isinstance(node, syntax.When | syntax.ForallEffect):
            uncertain |= {atom.predicate for atom in walk.atoms(*node.effects)}
    truth: dict[syntax.Atom, bool | None] = dict.fromkeys(problem.init, True)

    def ground(atom: syntax.Atom, binding: dict[str, str]) -> syntax.Atom:
        return syntax.Atom(atom.predicate, tuple(binding.get(term, term) for term in atom.terms))

    def refuted(condition: syntax.Condition, binding: dict[str, str]) -> bool:
        return any(
            atom.predicate not in uncertain and truth.get(ground(atom, binding), False) is not sign
            for atom, sign in _literals(condition)
            if truth.get(ground(atom, binding), False) is not None
        )

    for step in map(Step, plan):
        action = actions.get(step.name)
        if action is None or len(action.parameters) != len(step.arguments):
            return True
        binding = {
            p.name: value for p, value in zip(action.parameters, step.arguments, strict=True)
        }
        if refuted(action.precondition, binding):
            return True
        added, deleted = (
            {ground(effect.atom, binding) for effect in action.effects if isinstance(effect, kind)}
            for kind in (syntax.Add, syntax.Delete)
        )
        truth |= dict.fromkeys(deleted, False) | dict.fromkeys(added, True)
        truth |= dict.fromkeys(added & deleted)
    return refuted(problem.goal, {})


def _literals(condition: syntax.Condition) -> Iterator[tuple[syntax.Atom, bool]]:
    """The conjuncts that are atoms or negated atoms."""
    if isinstance(condition, syntax.And):
        for part in condition.parts:
            yield from _literals(part)
    elif isinstance(condition, syntax.Atom):
        yield condition, True
    elif isinstance(condition, syntax.Not) and isinstance(condition.part, syntax.Atom):
        yield condition.part, False
