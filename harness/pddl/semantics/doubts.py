"""What becomes of a numeric plan in floating point, and under the other readings of PDDL 2.1.

Each number is a range that holds its exact value and what single or double precision can make of
it. Where a comparison could go either way, the replay follows both ways. Each reading of the
conventions has a replay of its own.
"""

import math
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from harness.model import Plan
from harness.model.plan import ReplayLimitError, Step, StepError, in_time_order
from harness.pddl import syntax, walk
from harness.pddl.semantics.interference import Happening, Interference
from harness.pddl.semantics.numbers import COMPARISONS, NetUpdate, Reading, Update
from harness.pddl.semantics.schema import commit
from harness.pddl.semantics.simulator import NumericState, Simulator
from harness.pddl.semantics.unconditional import conditional_names, names_in, unconditional
from harness.pddl.semantics.world import Fluent, World

TOLERANCE = 1.01e-5
"""A planner may take numbers this close for equal. ENHSP's 1e-5 is itself rounded."""
MAX_BRANCHES = 256

ROUNDING = "the rounding of floats"
UNDEFINED = "what an undefined value does"
REPEATED = "whether equal effects on one fluent count once"

_OPPOSITES: dict[str, Any] = {"<": [">="], "<=": [">"], "=": ["<", ">"], ">=": ["<"], ">": ["<="]}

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
_LARGEST_SINGLE = 3e38


def _rounded(value: Fraction) -> Range:
    """The floats around a value. It is rounded outwards, as terms may be added in any order."""
    if abs(value) > _LARGEST_SINGLE:
        return Range(_LARGEST_SINGLE, math.inf) if value > 0 else Range(-math.inf, -_LARGEST_SINGLE)
    (single,) = struct.unpack("f", struct.pack("f", value))
    if single == value:
        return Range(single, single)
    if value.denominator == 1 and abs(value) <= 2**53:
        return Range(min(single, float(value)), max(single, float(value)))
    step = max(math.ulp(single) * 2**29, 2**-149)
    return Range(single, single + step) if single < value else Range(single - step, single)


class _Doubtful(Reading):
    """Follows `choices` at the points of doubt, in turn, and takes the first way at new ones.

    If `lenient`, an undefined effect applies, and leaves its fluent undefined. If `merging`, equal
    effects count once.
    """

    def __init__(self, lenient: bool, merging: bool, tolerance: float = TOLERANCE) -> None:
        self.lenient, self.merging, self.tolerance = lenient, merging, tolerance
        self.choices: list[bool] = []
        self.met: dict[object, bool] = {}
        self.corners: dict[str, None] = {}

    def choose(self, point: object) -> bool:
        self.corners[ROUNDING] = None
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

    def calculate(self, symbol: str, left: Range | None, right: Range | None) -> Range | None:
        if left is None or right is None:
            return None
        if symbol == "/" and right.low <= 0 <= right.high:
            return _ANY if right else None
        if math.isinf(left.high - left.low + right.high - right.low):
            return _ANY
        ends = [
            _rounded(Fraction(Reading.calculate(self, symbol, Fraction(one), Fraction(other)) or 0))
            for one in {left.low, left.high}
            for other in {right.low, right.high}
        ]
        return Range(min(end.low for end in ends), max(end.high for end in ends))

    def compare(self, symbol: str, left: Range, right: Range) -> bool:
        low, high = left.low - right.high, left.high - right.low
        if low == high == 0 or low > self.tolerance or high < -self.tolerance:
            return COMPARISONS[symbol](low, 0)
        return self.choose((symbol, left, right))

    def ends(self, value: Range) -> tuple[float, float]:
        return value.low, value.high

    def condition(self, condition: syntax.Condition) -> syntax.Condition:
        """If lenient, a true branch of a disjunction is enough, whatever the others are."""

        def opposite(node: walk.Node) -> walk.Node:
            match node:
                case syntax.Not(syntax.Comparison(symbol, left, right)):
                    parts = (syntax.Comparison(each, left, right) for each in _OPPOSITES[symbol])
                    return syntax.Or(tuple(parts))
            return node

        positive = walk.transform(walk.negation_normal_form(condition), opposite)
        return positive if self.lenient else super().condition(positive)

    def explained(self, cause: Callable[[], str]) -> str:
        return ""

    def undefined(self, cause: Callable[[], str]) -> None:
        self.undecided(cause)

    def undecided(self, cause: Callable[[], str]) -> None:
        if not self.lenient:
            raise StepError("")

    def net(self, fluent: Fluent, updates: Sequence[Update]) -> NetUpdate:
        """Assignments are equal if their values are. Other effects must also read the same."""
        distinct = {
            (kind, by, () if kind == "assign" else read): None for kind, by, read in updates
        }
        if len(distinct) < len(updates):
            self.corners[REPEATED] = None
        return super().net(fluent, list(distinct) if self.merging else updates)


class OneWay(_Doubtful):
    """Never branches: a comparison in doubt holds if the reading is lenient, and else fails."""

    def choose(self, point: object) -> bool:
        self.corners[ROUNDING] = None
        return self.lenient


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
    """Follows a plan through every point of doubt, under one reading of the conventions."""

    def __init__(self, domain: syntax.Domain, problem: syntax.Problem, reading: _Doubtful) -> None:
        self.reading = reading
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
            value = self._simulator.metric(world, time)
            return _ANY if value is None else value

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
    """What may become of a numeric plan."""
    doubts = Doubts()
    try:
        for merging in (False, True):
            strict, lenient = (
                _Replayer(domain, problem, _Doubtful(lenient, merging)) for lenient in (False, True)
            )
            if strict.follow(plan, doubts) != lenient.follow(plan, doubts):
                doubts.corners[UNDEFINED] = None
            doubts.corners |= strict.reading.corners | lenient.reading.corners
            if REPEATED not in doubts.corners:
                break
    except ReplayLimitError:
        return _without_branching(domain, problem, plan)
    return doubts


def _without_branching(domain: syntax.Domain, problem: syntax.Problem, plan: Plan) -> Doubts:
    """Past `MAX_BRANCHES`, a plan is held only to what no conditional effect touches."""
    doubts = Doubts(may_fail=True, corners={ROUNDING: None})
    relaxed = unconditional(domain, problem)
    try:
        for merging in (False, True):
            _Replayer(*relaxed, OneWay(lenient=True, merging=merging)).follow(plan, doubts)
    except ReplayLimitError:  # A step is past the validator's own limit.
        return Doubts(True, True, doubts.corners, {Fraction(1): _ANY})
    if problem.metric and names_in(problem.metric.expression) & conditional_names(domain):
        doubts.costs = dict.fromkeys(doubts.costs, _ANY)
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
        # The exact states already count equal effects twice.
        reading = _Doubtful(lenient=False, merging=True)
        self._replayer = _Replayer(simulator.domain, simulator.problem, reading)
        self.start = _SureState(simulator.initial, self._replayer.start)

    def is_goal(self, state: _SureState) -> bool:
        exact = self._simulator.is_goal(state.exact)
        return exact and None not in self._replayer.costs(state.ranges, 1, Fraction(1))

    def successors(self, state: _SureState) -> Iterator[tuple[_SureState, Fraction | int]]:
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
