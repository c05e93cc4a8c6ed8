"""Long plans and large state spaces from a few actions, which keeps each state cheap to expand."""

from math import ceil, prod

from harness.fuzz.draft import Draft
from harness.fuzz.profile import Swarm
from harness.fuzz.propositions import Propositions
from harness.pddl.syntax import Atom


def odometer(swarm: Swarm, low: int, high: int) -> Draft:
    """One plan, through every state: to lose or confuse any state is to lose the plan."""
    steps = swarm.size(low, high)
    task = Propositions(swarm, longest_path=4 * steps)
    start, end = _counter(swarm, task, steps)
    return task.draft(start, end, limit=steps + 2)


def gears(swarm: Swarm, low: int, high: int) -> Draft:
    """Counters side by side. Plans are short, and heuristics see little of the states between."""
    states = swarm.size(low, high)
    count = swarm.rng.randint(2, 3)
    task = Propositions(swarm, longest_path=states)
    ends = [_counter(swarm, task, round(states ** (1 / count))) for _ in range(count)]
    init = [fact for start, _ in ends for fact in start]
    return task.draft(init, [fact for _, end in ends for fact in end], limit=3 * states)


def _counter(swarm: Swarm, task: Propositions, steps: int) -> tuple[list[Atom], list[Atom]]:
    """Add a counter in mixed radix; return its facts at the start and `steps` counts later."""
    rng = swarm.rng
    bases = rng.choice(((2,), (2, 3), (2, 3, 4, 5)))
    radices: list[int] = []
    while prod(radices) <= steps:
        radices.append(min(rng.choice(bases), ceil((steps + 1) / prod(radices))))
    digits = [task.facts(radix) for radix in radices]
    reversible = swarm.chance(0.25)
    for place, digit in enumerate(digits):
        full, empty = (
            [lower[-1] for lower in digits[:place]],
            [lower[0] for lower in digits[:place]],
        )
        for value in range(len(digit) - 1):
            before, after = [digit[value], *full], [digit[value + 1], *empty]
            task.action(before, after, before)
            if reversible and swarm.chance(0.5):
                task.action(after, before, after)
    end = [digit[steps // prod(radices[:n]) % radices[n]] for n, digit in enumerate(digits)]
    return [digit[0] for digit in digits], end
