"""What becomes of a numeric plan in floating point, and under the other readings of PDDL 2.1.

Each number is a range that holds its exact value and what single or double precision can make of
it. Where a comparison or a convention could go either way, the replay follows both ways.
"""

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from harness.model import Plan
from harness.model.plan import ReplayLimitError, Step, StepError, in_time_order
from harness.pddl import syntax, walk
from harness.pddl.semantics.interference import Happening, Interference
from harness.pddl.semantics.numbers import COMPARISONS, NetUpdate, Number, Reading
from harness.pddl.semantics.schema import commit
from harness.pddl.semantics.simulator import NumericState, Simulator
from harness.pddl.semantics.world import Fluent, World

TOLERANCE = 1.01e-5
"""A planner may take numbers this close for equal. ENHSP's 1e-5 is itself rounded."""
MAX_BRANCHES = 256

ROUNDING = "the rounding of floats"
UNDEFINED = "what an undefined value does"
REPEATED = "whether equal effects on one fluent count once"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Range:
    low: float
    high: float

    def __bool__(self) -> bool:
        return bool(self.low or self.high)

    def __or__(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high))


_ANY = Range(-math.inf, math.inf)


def _rounded(value: Fraction) -> Range:
    """The floats around a value. It is rounded outwards, as terms may be added in any order."""
    if abs(value) > 3e38:
        return _ANY
    (single,) = struct.unpack("f", struct.pack("f", value))
    if single == value:
        return Range(single, single)
    if value.denominator == 1 and abs(value) <= 2**53:
        return Range(min(single, float(value)), max(single, float(value)))
    step = max(math.ulp(single) * 2**29, 2**-149)
    return Range(single, single + step) if single < value else Range(single - step, single)


class _Doubtful(Reading):
    """Follows `choices` at the points of doubt, in turn, and takes the first way at new ones."""

    def __init__(self, lenient: bool) -> None:
        self.lenient = lenient
        self.choices: list[bool] = []
        self.met: dict[object, bool] = {}
        self.corners: dict[str, None] = {}

    def choose(self, corner: str, point: object) -> bool:
        self.corners[corner] = None
        if point not in self.met:
            self.met[point] = len(self.met) < len(self.choices) and self.choices[len(self.met)]
        return self.met[point]

    def each_way(self, attempt: Callable[[], T]) -> Iterator[T | None]:
        """The result under each combination of choices; None where a step does not apply."""
        self.choices = []
        for _ in range(MAX_BRANCHES):
            self.met = {}
            try:
                yield attempt()
            except StepError:
                yield None
            self.choices = list(self.met.values())
            while self.choices and self.choices[-1]:
                self.choices.pop()
            if not self.choices:
                return
            self.choices[-1] = True
        raise ReplayLimitError("too many points of doubt")

    def number(self, value: Fraction | int) -> Range:
        return _rounded(Fraction(value))

    def calculate(self, symbol: str, left: Range, right: Range) -> Range | None:
        if symbol == "/" and right.low <= 0 <= right.high:
            return _ANY if right else None
        if _ANY in (left, right):
            return _ANY
        ends = [
            _rounded(Fraction(Reading.calculate(self, symbol, Fraction(one), Fraction(other)) or 0))
            for one in {left.low, left.high}
            for other in {right.low, right.high}
        ]
        return Range(min(end.low for end in ends), max(end.high for end in ends))

    def compare(self, symbol: str, left: Range, right: Range) -> bool:
        low, high = left.low - right.high, left.high - right.low
        if low == high == 0 or low > TOLERANCE or high < -TOLERANCE:
            return COMPARISONS[symbol](low, 0)
        return self.choose(UNDEFINED if _ANY in (left, right) else ROUNDING, (symbol, left, right))

    def condition(self, condition: syntax.Condition) -> syntax.Condition:
        """If lenient, a true branch of a disjunction is enough, whatever the others are."""
        if not self.lenient:
            return super().condition(condition)

        def guarded(node: walk.Node) -> walk.Node:
            if isinstance(node, syntax.Not) and isinstance(node.part, syntax.Comparison):
                return syntax.And((node, walk.definedness(node)))
            return node

        return walk.transform(walk.negation_normal_form(condition), guarded)

    def explained(self, cause: Callable[[], str]) -> str:
        return ""

    def undefined(self, cause: Callable[[], str]) -> Range:
        self.undecided(cause)
        return _ANY

    def undecided(self, cause: Callable[[], str]) -> None:
        if not self.lenient:
            raise StepError("")

    def net(self, fluent: Fluent, updates: Sequence[tuple[str, Number]]) -> NetUpdate:
        distinct = list(dict.fromkeys(updates))
        if len(distinct) < len(updates) and self.choose(REPEATED, fluent):
            updates = distinct
        return super().net(fluent, updates)

    def updated(self, old: Range | None, update: NetUpdate) -> Range:
        return super().updated(_ANY if old is None else old, update)


@dataclass
class Doubts:
    """All that may become of one plan."""

    may_succeed: bool = False
    may_fail: bool = False
    corners: dict[str, None] = field(default_factory=dict)
    """The points of doubt that the plan meets."""
    costs: dict[Fraction, Range] = field(default_factory=dict)
    """What it may cost, by the value that one step adds to `total-time`."""


class _Replayer:
    """Follows a plan through every point of doubt, under the strict or the lenient conventions."""

    def __init__(self, domain: syntax.Domain, problem: syntax.Problem, lenient: bool) -> None:
        self.reading = _Doubtful(lenient)
        self._simulator = Simulator(domain, problem, self.reading)
        self._interference = Interference(domain, self._simulator.compiler)
        self.start = self._frozen(self._simulator.world())

    def after(self, state: NumericState, *steps: Step) -> set[NumericState | None]:
        """For the steps of one instant. None is among the results if they may not apply."""

        def attempt() -> NumericState | None:
            world = World(state.facts, dict(state.values))
            instant = [
                Happening(number, step.words, self._simulator.change(world, step))
                for number, step in enumerate(steps)
            ]
            if len(instant) > 1 and self._interference.find(instant):
                return None
            commit(world, [each.change for each in instant], self.reading)
            return self._frozen(world)

        return set(self.reading.each_way(attempt))

    def costs(self, state: NumericState, length: int, time: Fraction) -> set[Range | None]:
        """None is among the results if the state may be no goal."""

        def attempt() -> Range | None:
            world = World(state.facts, dict(state.values))
            if not self._simulator.at_goal(world):
                return None
            if not self._simulator.problem.metric:
                return self.reading.number(length)
            return self._simulator.metric(world, time)

        return set(self.reading.each_way(attempt))

    def follow(self, plan: Plan, doubts: Doubts) -> set[Range | None]:
        """Adds to the doubts, and returns what the plan may cost."""
        states = {self.start}
        instant: list[Step] = []
        for _, step, continued in in_time_order(plan):
            instant.append(step)
            if continued:
                continue
            results = {each for state in states for each in self.after(state, *instant)}
            instant = []
            doubts.may_fail |= None in results
            states = {state for state in results if state is not None}
            if len(states) > MAX_BRANCHES:
                raise ReplayLimitError("too many points of doubt")
        for tick in (Fraction(0), Fraction(1)):
            costs = {c for state in states for c in self.costs(state, len(plan), tick * len(plan))}
            for cost in costs:
                if cost is None:
                    doubts.may_fail = True
                else:
                    doubts.may_succeed = True
                    doubts.costs[tick] = doubts.costs.get(tick, cost) | cost
        return costs - {None}

    def _frozen(self, world: World) -> NumericState:
        derived = self._simulator.derivation.predicates
        facts = frozenset(fact for fact in world.facts if fact[0] not in derived)
        return NumericState(facts, frozenset(world.values.items()))


def doubts_about(domain: syntax.Domain, problem: syntax.Problem, plan: Plan) -> Doubts:
    """What may become of a numeric plan. Past `MAX_BRANCHES`, anything may."""
    doubts = Doubts()
    strict, lenient = (_Replayer(domain, problem, lenient) for lenient in (False, True))
    try:
        if strict.follow(plan, doubts) != lenient.follow(plan, doubts):
            doubts.corners[UNDEFINED] = None
    except ReplayLimitError:
        doubts = Doubts(True, True, {ROUNDING: None}, {Fraction(1): _ANY})
    doubts.corners |= strict.reading.corners | lenient.reading.corners
    return doubts


@dataclass(frozen=True, slots=True)
class _SureState:
    exact: NumericState
    ranges: NumericState = field(compare=False)
    step: str = field(default="", compare=False)
    """The step that led here."""


class SureSpace:
    """The part of a numeric task's state space in which no step or goal is in doubt.

    It raises ReplayLimitError once it has tried `max_steps` steps.
    """

    def __init__(self, simulator: Simulator, max_steps: int) -> None:
        self._simulator, self._steps_left = simulator, max_steps
        self._replayer = _Replayer(simulator.domain, simulator.problem, lenient=False)
        self.start = _SureState(simulator.initial, self._replayer.start)

    def is_goal(self, state: _SureState) -> bool:
        exact = self._simulator.is_goal(state.exact)
        return exact and None not in self._replayer.costs(state.ranges, 1, Fraction(1))

    def successors(self, state: _SureState) -> Iterator[tuple[_SureState, Fraction]]:
        for step, cost, exact in self._simulator.successors(state.exact):
            self._steps_left -= 1
            if self._steps_left < 0:
                raise ReplayLimitError("too many steps")
            ranges, *others = self._replayer.after(state.ranges, Step(step))
            if ranges and not others:
                yield _SureState(exact, ranges, step), cost

    def heuristic(self, state: _SureState) -> int:
        return 0

    def plan_from_path(self, path: Sequence[_SureState]) -> Plan:
        return tuple(
            min((cost, end.step) for end, cost in self.successors(state) if end == after)[1]
            for state, after in pairwise(path)
        )
