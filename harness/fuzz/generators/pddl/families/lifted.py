"""Random lifted domains whose actions combine freely, aimed at grounders and pruning."""

from dataclasses import replace

from harness.fuzz.generators.pddl.domains.actions import Growth
from harness.fuzz.generators.pddl.domains.vocabulary import Vocabulary
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.pddl.goals import choose_goal
from harness.fuzz.generators.profile import Swarm


def lifted(swarm: Swarm) -> Draft | None:
    growth = Growth(Vocabulary(swarm))
    count = swarm.rng.randint(2, 5) + 2 * (not growth.words.max_arity)
    actions = [growth.next_action() for _ in range(count)]
    if swarm.habit("twins", 0.3):
        actions.append(growth.twin(swarm.rng.choice(actions)))
    if swarm.habit("strays", 0.3):
        actions.append(growth.spoilt(growth.action(growth.precondition())))
    swarm.rng.shuffle(actions)
    domain = replace(growth.domain, actions=tuple(actions), functions=tuple(growth.functions))
    draft = Draft(domain, replace(growth.problem, values=tuple(growth.values)), limit=400)
    return choose_goal(swarm, draft, growth.atoms, growth.formulas)
