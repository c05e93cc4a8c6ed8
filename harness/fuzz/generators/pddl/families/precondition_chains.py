"""Many questions about the meaning of PDDL in one task, every one of which decides the answer.

The only way to the goal leads through a row of gates, each with a random precondition that holds
when its turn comes. Beside them stand traps, which reach the goal at once and whose preconditions
only nearly hold. To misread a gate is to find no plan, to misread a trap to find a false one.
"""

from dataclasses import replace
from itertools import islice, pairwise

from harness.fuzz.generators.pddl.domains.actions import Growth
from harness.fuzz.generators.pddl.domains.vocabulary import Vocabulary
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.profile import Swarm
from harness.pddl.syntax import (
    Action,
    Add,
    And,
    Atom,
    Delete,
    Effect,
    ForallEffect,
    Signature,
    When,
)

_MAX_BINDINGS = 130


def quiz(swarm: Swarm) -> Draft | None:
    swarm.features.discard("action-costs")
    swarm.favour("typing", 0.5)
    growth = Growth(Vocabulary(swarm, rich=True))
    stages = [Atom(name) for name in swarm.names.several("p", swarm.rng.randint(4, 7))]
    actions: list[Action] = []
    for stage, following in pairwise(stages):
        states = [growth.state]
        if swarm.chance(0.4) and (lever := _change(growth)):
            # It does not advance the quiz, so a planner has to work out that it is relevant.
            actions.append(_at(swarm, stage, lever, ()))
            states.append(growth.state)
        if following != stages[-1]:
            traps = filter(None, (_trap(growth, states) for _ in range(2)))
            actions += [_at(swarm, stage, trap, (Add(stages[-1]),)) for trap in traps]
        gate = (swarm.chance(0.5) and _change(growth)) or _gate(growth, states[:-1])
        actions.append(_at(swarm, stage, gate, (Delete(stage), Add(following))))
    swarm.rng.shuffle(actions)
    predicates = (*growth.domain.predicates, *(Signature(stage.predicate) for stage in stages))
    domain = replace(growth.domain, predicates=predicates, actions=tuple(actions))
    init = (*growth.problem.init, stages[0])
    draft = Draft(domain, replace(growth.problem, init=init, goal=And((stages[-1],))), limit=150)
    reached = draft.solve()
    # A lever pulled twice, or left alone, may have opened a trap.
    return draft if reached.goal and len(reached.path(reached.goal)) >= len(stages) else None


def _at(swarm: Swarm, stage: Atom, action: Action, effects: tuple[Effect, ...]) -> Action:
    """The action as part of a stage. A pure question may be asked in an effect's condition."""
    assert isinstance(action.precondition, And)
    parts = action.precondition.parts
    if parts and not action.effects and swarm.uses("conditional-effects") and swarm.chance(0.4):
        asked = When(parts[0] if len(parts) == 1 else action.precondition, effects)
        if action.parameters and swarm.chance(0.4):
            return Action(
                action.name, (), And((stage,)), (ForallEffect(action.parameters, (asked,)),)
            )
        return replace(action, precondition=And((stage,)), effects=(asked,))
    return replace(action, precondition=And((stage, *parts)), effects=(*action.effects, *effects))


def _ways(growth: Growth, action: Action, states: list[int], enough: int) -> int:
    """In how many ways the action applies, up to `enough`, as one does that is too wide."""
    if growth.compiler.count_bindings(action) > _MAX_BINDINGS:
        return enough
    tests = (test for _, test in growth.compiler.preconditions(action))
    return sum(islice((1 for test in tests for state in states if test.holds(state)), enough))


def _change(growth: Growth) -> Action | None:
    """An action with effects and few bindings, so that the quiz hardly branches."""
    for _ in range(3):
        action = growth.action(growth.precondition())
        after = growth.after(action)
        if after != growth.state and _ways(growth, action, [growth.state], 3) < 3:
            growth.move_to(after)
            return action
    return None


def _gate(growth: Growth, earlier: list[int]) -> Action:
    """The fewer ways there are through a gate, the more a misreading matters."""
    gates = [growth.action(growth.precondition(), idle=True) for _ in range(2)]
    return min(gates, key=lambda gate: _ways(growth, gate, [growth.state, *earlier * 3], 5))


def _trap(growth: Growth, states: list[int]) -> Action | None:
    action = growth.action(growth.precondition(), idle=True)
    traps = (growth.spoilt(action) for _ in range(3))
    return next((trap for trap in traps if not _ways(growth, trap, states, 1)), None)
