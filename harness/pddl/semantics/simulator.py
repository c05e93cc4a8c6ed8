"""The simulator: it applies lifted actions as the specification says, and so validates plans.

With the grounder it shares the reader, `objects_by_type`, `strata` and `walk.evaluate`.

Conditions read the old state. Deletes come before adds. All cost effects that fire add up, and a
step that needs an undefined value is inapplicable. Without a metric cost effects are not read.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import assert_never

from harness.model import Cost, Invalid, Replay, Valid
from harness.model.plan import Step, StepError, format_step, in_time_order
from harness.pddl import syntax, walk
from harness.pddl.analysis import objects_by_type
from harness.pddl.read.declarations import unknown
from harness.pddl.semantics.derivation import Derivation
from harness.pddl.semantics.interference import Happening, Interference
from harness.pddl.semantics.query import Compiler, Search, grounder, prepared
from harness.pddl.semantics.world import MAX_NEW_ATOMS, Fact, World, picker, too_many_atoms
from harness.pddl.writer import write

State = frozenset[Fact]
_Change = tuple[list[Fact], list[Fact], Fraction | int]
"""The deletes, the adds and the cost of a step."""


@dataclass(frozen=True, slots=True)
class _Block:
    """Simple effects that fire together, once for each solution of the search."""

    search: Search
    deletes: list[Callable]
    adds: list[Callable]
    amounts: list[syntax.Expression]


class _Schema:
    """An action, compiled."""

    def __init__(self, action: syntax.Action, compiler: Compiler, derivation: Derivation) -> None:
        self.action, self._compiler = action, compiler
        self.names = [parameter.name for parameter in action.parameters]
        self.objects = [compiler.objects(parameter) for parameter in action.parameters]
        self._precondition = prepared(action.precondition, action.parameters)
        self.is_applicable = compiler.test(self._precondition)
        taken = set(self.names)
        effects = [walk.rename_apart(effect, taken) for effect in action.effects]
        self.blocks = self._blocks(effects, (), ())
        self.reads = derivation.needed_by(action)
        self.outdates = derivation.affected_by(
            e.atom.predicate
            for _, e in walk.leaf_effects(effects)
            if not isinstance(e, syntax.Increase)
        )

    @cached_property
    def applicable(self) -> Search:
        return self._compiler.search(self.action.parameters, self._precondition)

    def _blocks(
        self,
        effects: Sequence[syntax.Effect],
        variables: tuple[syntax.Typed, ...],
        guards: tuple[syntax.Condition, ...],
    ) -> list[_Block]:
        block = _Block(self._compiler.search(variables, syntax.And(guards)), [], [], [])
        nested: list[_Block] = []
        for effect in effects:
            match effect:
                case syntax.Delete(atom):
                    block.deletes.append(grounder(atom))
                case syntax.Add(atom):
                    block.adds.append(grounder(atom))
                case syntax.Increase(amount):
                    block.amounts.append(amount)
                case syntax.When(condition, inner):
                    guard = walk.negation_normal_form(condition)
                    nested += self._blocks(inner, variables, (*guards, guard))
                case syntax.ForallEffect(bound, inner):
                    nested += self._blocks(inner, (*variables, *bound), guards)
                case _:
                    assert_never(effect)
        return [block, *nested] if block.deletes or block.adds or block.amounts else nested


class Simulator:
    """The lifted state space of a task. States are unpruned, and hold no derived atoms."""

    def __init__(self, domain: syntax.Domain, problem: syntax.Problem) -> None:
        self.domain, self.problem = domain, problem
        self.initial: State = frozenset([(atom.predicate, *atom.terms) for atom in problem.init])
        self._values = {(term.function, *term.terms): value for term, value in problem.values}
        self._compiler = Compiler(objects_by_type(domain, problem))
        self._derivation = Derivation(domain, self._compiler)
        self._actions = {action.name: action for action in domain.actions}
        self._schemas: dict[str, _Schema] = {}
        self._goal = self._compiler.test(prepared(problem.goal))
        self._goal_reads = self._derivation.needed_by(problem.goal)

    def is_goal(self, state: State) -> bool:
        return self._at_goal(World(state))

    def derive(self, state: State) -> State:
        """The state with its derived atoms."""
        world = World(state)
        self._derivation.update(world, self._derivation.predicates)
        return frozenset(world.facts)

    def apply(self, state: State, step: str) -> tuple[State, Fraction]:
        world = World(state)
        deletes, adds, cost = self._change(world, self._enter(world, Step(step)))
        return state.difference(deletes).union(adds), Fraction(cost)

    def successors(self, state: State) -> Iterator[tuple[str, Fraction, State]]:
        """By action as declared, then by the names of the arguments."""
        world = World(state)
        for name in self._actions:
            schema = self._schema(name)
            self._derivation.update(world, schema.reads)
            pick = picker(schema.names)
            for arguments in sorted([pick(world.binding) for _ in schema.applicable(world)]):
                world.next_step()
                world.binding.update(zip(schema.names, arguments, strict=True))
                try:
                    deletes, adds, cost = self._change(world, schema)
                except StepError:
                    continue
                successor = state.difference(deletes).union(adds)
                yield format_step(name, *arguments), Fraction(cost), successor

    def solutions(
        self, variables: Sequence[syntax.Typed], condition: syntax.Condition
    ) -> Iterator[dict]:
        """The bindings of the variables under which the condition holds at the start."""
        world = World(self.derive(self.initial))
        for _ in self._compiler.search(variables, prepared(condition, variables))(world):
            yield {variable.name: world.binding[variable.name] for variable in variables}

    def replay(self, plan: Iterable[str]) -> Replay:
        """Steps run in time order, and those at one instant all read the state before it."""
        world, plan = World(self.initial), tuple(plan)
        total: Fraction | int = 0
        instant: list[Happening] = []
        room = MAX_NEW_ATOMS
        for number, step, continued in in_time_order(plan):
            try:
                schema = self._enter(world, step)
                deletes, adds, cost = self._change(world, schema, room)
            except StepError as error:
                return error.at(number, step)
            total += cost
            outdated = schema.outdates
            if continued or instant:
                instant.append(Happening(number, step.words, deletes, adds))
                room -= len(deletes) + len(adds)
                if continued:
                    world.next_step()
                    continue
                if clash := self._interference.find(instant):
                    number = clash[0].number
                    return StepError(clash[1], "steps-interfere").at(number, Step(plan[number - 1]))
                deletes = [fact for each in instant for fact in each.deletes]
                adds = [fact for each in instant for fact in each.adds]
                outdated, instant, room = self._derivation.predicates, [], MAX_NEW_ATOMS
            for fact in deletes:
                world.discard(fact)
            for fact in adds:
                world.add(fact)
            if outdated:
                world.derived -= outdated
            world.next_step()
        if not self._at_goal(world):
            world.next_step()
            unmet = write(self._unmet(world, self.problem.goal))
            reason = f"the plan ends without reaching the goal: {unmet} does not hold"
            return Invalid(None, reason, "goal-not-reached")
        return Valid(Cost(total), len(plan))

    @cached_property
    def _interference(self) -> Interference:
        return Interference(self.domain, self._compiler)

    def _schema(self, name: str) -> _Schema:
        if name not in self._schemas:
            if name not in self._actions:
                advice = "the domain does not define it"
                raise StepError(unknown("action", name, self._actions, advice), "unknown-action")
            self._schemas[name] = _Schema(self._actions[name], self._compiler, self._derivation)
        return self._schemas[name]

    def _at_goal(self, world: World) -> bool:
        self._derivation.update(world, self._goal_reads)
        return self._goal(world)

    def _enter(self, world: World, step: Step) -> _Schema:
        """Check the step's arguments and precondition, and leave its parameters bound."""
        name, *arguments = step.words
        schema = self._schema(name)
        if len(arguments) != len(schema.names):
            count = len(schema.names)
            raise StepError(
                f"{name} takes {count} argument{'s' * (count != 1)}, not {len(arguments)}",
                "wrong-number-of-arguments",
            )
        if schema.reads:
            self._derivation.update(world, schema.reads)
        for index, argument in enumerate(arguments):
            if argument not in schema.objects[index]:
                raise self._misfit(argument, schema.action.parameters[index])
            world.binding[schema.names[index]] = argument
        if not schema.is_applicable(world):
            binding = dict(zip(schema.names, arguments, strict=True))
            unmet = self._unmet(world, walk.substitute(schema.action.precondition, binding))
            raise StepError(f"precondition {write(unmet)} does not hold")
        return schema

    def _misfit(self, argument: str, parameter: syntax.Typed) -> StepError:
        everything = self._compiler.objects(syntax.Typed(parameter.name))
        if argument not in everything:
            cause = unknown("object", argument, everything, "the task does not declare it")
            return StepError(cause, "unknown-object")
        types = " or ".join(parameter.types)
        return StepError(
            f"{argument} is not of type {types}, as {parameter.name} must be", "wrong-type"
        )

    def _change(self, world: World, schema: _Schema, room: int = MAX_NEW_ATOMS) -> _Change:
        binding = world.binding
        deletes: list[Fact] = []
        adds: list[Fact] = []
        cost: Fraction | int = 0
        for block in schema.blocks:
            for _ in block.search(world):
                for ground in block.deletes:
                    deletes.append(ground(binding))
                for ground in block.adds:
                    adds.append(ground(binding))
                if len(adds) + len(deletes) > room:
                    raise too_many_atoms()
                if self.problem.metric:
                    for amount in block.amounts:
                        cost += self._amount(amount, binding)
        return deletes, adds, cost if self.problem.metric else 1

    def _amount(self, amount: syntax.Expression, binding: dict[str, str]) -> Fraction | int:
        def value_of(term: syntax.FunctionTerm) -> Fraction | None:
            return self._values.get((term.function, *[binding[name] for name in term.terms]))

        value = walk.evaluate(amount, value_of)
        if value is None:
            cost = write(walk.substitute(amount, binding))
            raise StepError(f"its cost {cost} has no value", "undefined-cost")
        return value.numerator if value.denominator == 1 else value

    def _unmet(self, world: World, condition: syntax.Condition) -> syntax.Condition:
        """The smallest part to blame for a false condition that has no free variables."""
        match condition:
            case syntax.And(parts):
                false = (part for part in parts if not self._compiler.test(prepared(part))(world))
                return self._unmet(world, next(false))
            case syntax.Imply(_, conclusion):
                return self._unmet(world, conclusion)
            case syntax.Forall(variables, body):
                names = [variable.name for variable in variables]
                pick = picker(names)
                search = self._compiler.search(variables, prepared(syntax.Not(body), variables))
                first = min(pick(world.binding) for _ in islice(search(world), 100_000))
                return self._unmet(
                    world, walk.substitute(body, dict(zip(names, first, strict=True)))
                )
            case syntax.Atom() | syntax.Not() | syntax.Or() | syntax.Exists():
                return condition
            case _:
                assert_never(condition)
