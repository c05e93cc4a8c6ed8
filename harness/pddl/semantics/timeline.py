"""Runs a timed plan, instant by instant, by the rules of PDDL 2.1 and 2.2.

The starts, ends, instantaneous steps and timed literals of one instant all read the state before
it, and must not interfere. An invariant must hold in every state strictly between the start and
the end of its step.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from harness.model.plan import Invalid, Step, StepError, format_step
from harness.pddl import syntax, walk
from harness.pddl.semantics.explanation import shown, why_undefined
from harness.pddl.semantics.interference import Happening
from harness.pddl.semantics.numbers import fluent_of
from harness.pddl.semantics.schema import Change, commit
from harness.pddl.semantics.snap_actions import STEP, Part, snap_name
from harness.pddl.semantics.world import World

if TYPE_CHECKING:
    from harness.pddl.semantics.temporal import TemporalSimulator

DURATION_TOLERANCE = Fraction(1, 1000)
"""By so much a printed duration may miss its bounds."""
LITERALS = "timed literals"
"""The name under which the timed literals of an instant act, as one step without a condition."""

_DURATION = fluent_of(syntax.DURATION)
_EXACT = Context(prec=1000)  # A figure in a plan has fewer digits than that.

Time = Decimal


@dataclass(frozen=True, slots=True)
class Conventions:
    """The points that the specification leaves open. The defaults are planparity's reading."""

    separation: Fraction = Fraction(0)
    """The least time between points that interfere. Whatever it is, they cannot coincide."""
    literals: Literal["simultaneous", "first", "last"] = "simultaneous"
    """When a timed literal acts among the points of its instant."""
    later_literals: bool = True
    """Whether the timed literals after the last step act before the goal is tested."""
    zero_is_ordered: bool = False
    """Whether a step of duration 0 ends after its start, and not at the same instant."""


class _RunningStep(NamedTuple):
    number: int
    words: list[str]
    end: Time
    duration: Fraction | None
    """None for an instantaneous action."""


class _Point(NamedTuple):
    """An end point of a step, an instantaneous step, or without a step the timed literals."""

    time: Time
    phase: int
    """Orders the points of an instant, where a convention does."""
    step: _RunningStep | None
    part: Part | None = None


class InvalidPlanError(Exception):
    def __init__(self, invalid: Invalid) -> None:
        self.invalid = invalid


def as_time(value: Fraction) -> Time:
    return _EXACT.divide(Decimal(value.numerator), value.denominator)


class Timeline:
    """One plan on one world, which it changes in place."""

    def __init__(
        self, simulator: "TemporalSimulator", world: World, conventions: Conventions
    ) -> None:
        self._simulator, self._world, self._conventions = simulator, world, conventions
        self.instants: list[Time] = []
        self.makespan = Time(0)
        self._watchers: dict[object, dict[int, _RunningStep]] = defaultdict(dict)
        """The running steps, under each atom, fluent or name on which their invariants rest."""
        self._recent: deque[tuple[Time, Happening]] = deque()
        """The points within the least separation of the present."""

    def run(self, plan: Sequence[str], literals: dict[Time, Change]) -> None:
        """Raises Fault at the first rule that the plan breaks."""
        conventions = self._conventions
        points = [point for each in enumerate(plan, 1) for point in self._points(*each)]
        self.makespan = max((point.time for point in points), default=self.makespan)
        phase = {"first": -1, "simultaneous": 0, "last": 2}[conventions.literals]
        points += [
            _Point(time, phase, None)
            for time in literals
            if conventions.later_literals or time <= self.makespan
        ]
        points.sort(key=itemgetter(0, 1))
        for time, instant in groupby(points, itemgetter(0)):
            self._pass(time, instant, literals)

    def run_instant(
        self, time: Time, steps: Iterable[tuple[int, str]], literals: dict[Time, Change]
    ) -> None:
        """Only that instant, on the world before it. The steps are those that run or start then."""
        points = [point for each in steps for point in self._points(*each)]
        for point in points:
            if point.time < time:
                self._watch(point)
        now = [point for point in points if point.time == time]
        self._pass(time, [*now, _Point(time, 0, None)] if time in literals else now, literals)

    def _pass(self, time: Time, instant: Iterable[_Point], literals: dict[Time, Change]) -> None:
        self.instants.append(time)
        due: dict[int, tuple[_RunningStep, Happening | None]] = {}
        for _, group in groupby(instant, itemgetter(1)):
            together = list(group)
            happenings = [self._happening(point, literals) for point in together]
            self._require_independent(time, happenings)
            commit(self._world, [each.change for each in happenings], self._simulator.reading)
            for point, happening in zip(together, happenings, strict=True):
                self._follow(point, happening, due)
        for step, cause in due.values():
            if step.end > time:
                self._require_invariant(time, step, cause)

    def _points(self, number: int, text: str) -> Iterator[_Point]:
        step = Step(text)
        words, (start, duration) = step.words, step.figures
        durative = words[0] in self._simulator.durative
        try:
            if not durative:
                self._simulator.require_action(words[0])
            if start is None:
                raise StepError('it has no time; write "0.5: (action ...) [2]"', "wrong-timing")
            if durative and duration is None:
                raise StepError('it has no duration; write one such as "[2]"', "wrong-timing")
        except StepError as error:
            raise InvalidPlanError(error.at(number, step)) from None
        time = Time(start)
        if not (durative and duration):
            yield _Point(time, 0, _RunningStep(number, words, time, None))
            return
        length = Time(duration)
        timed = _RunningStep(number, words, _EXACT.add(time, length), Fraction(length))
        yield _Point(time, 0, timed, "start")
        yield _Point(timed.end, int(self._conventions.zero_is_ordered and not length), timed, "end")

    def _happening(self, point: _Point, literals: dict[Time, Change]) -> Happening:
        time, _, step, part = point
        if step is None:
            return Happening(0, [LITERALS], literals[time])
        name, *arguments = step.words
        name = snap_name(name, part) if part else name
        schema, world = self._simulator.schema(name), self._enter(step)
        try:
            schema.enter(world, arguments, f"at {part} condition" if part else "precondition")
            if part:
                self._require_duration(step, part == "end")
            return Happening(step.number, [name, *arguments], schema.change(world))
        except StepError as error:
            raise _fault(error, time, step.number, step.words) from None

    def _enter(self, step: _RunningStep) -> World:
        world = self._world
        world.next_step()
        world.binding[STEP] = str(step.number)
        if step.duration is not None:
            world.values[_DURATION] = self._simulator.reading.number(step.duration)
        return world

    def _require_duration(self, step: _RunningStep, at_end: bool) -> None:
        """The step's parameters must be bound."""
        assert step.duration is not None
        reading = self._simulator.reading
        for constraint, value in self._simulator.bounds(step.words[0]):
            if constraint.read_at_end != at_end:
                continue
            if (bound := value(self._world)) is None:
                expression = walk.substitute(constraint.bound, self._world.binding)
                cause = reading.explained(partial(why_undefined, self._world, expression))
                raise StepError(f"its duration is undefined: {cause}", "undefined-value")
            if step.duration == bound:
                continue
            (least, most), operator = reading.ends(bound), constraint.operator
            too_long = step.duration - DURATION_TOLERANCE > most and operator != ">="
            if too_long or (step.duration + DURATION_TOLERANCE < least and operator != "<="):
                must = {"=": "be", "<=": "be at most", ">=": "be at least"}[operator]
                limit = reading.explained(partial(shown, bound))
                cause = f"its duration is {shown(step.duration)}, but must {must} {limit}"
                raise StepError(cause, "wrong-timing")

    def _require_independent(self, time: Time, happenings: list[Happening]) -> None:
        clash, interference = None, self._simulator.interference
        if len(happenings) > 1:
            clash = interference.find(happenings)
        if (least := self._conventions.separation) and not clash:
            recent = self._recent
            while recent and Fraction(time) - Fraction(recent[0][0]) >= least:
                recent.popleft()
            # Timed literals are the task's own, so those of two instants do not interfere.
            acts = any(each.number for each in happenings)
            earlier = [each for _, each in recent if each.number or acts]
            recent.extend((time, each) for each in happenings)
            when = f"less than the separation of {shown(least)} apart"
            clash = interference.find([*earlier, *happenings], when) if earlier else None
        if clash and clash[0].number:
            second, cause = clash
            words = [second.words[0].split()[0], *second.words[1:]]
            raise _fault(StepError(cause, "steps-interfere"), time, second.number, words)

    def _follow(
        self,
        point: _Point,
        happening: Happening,
        due: dict[int, tuple[_RunningStep, Happening | None]],
    ) -> None:
        """Note which invariants the point has begun, ended or may have broken."""
        simulator, watchers, step = self._simulator, self._watchers, point.step
        outdated = simulator.derivation.predicates
        if step:
            outdated = simulator.schema(happening.words[0]).outdates
        self._world.derived -= outdated
        if step and self._watch(point):
            due.setdefault(step.number, (step, None))
        change = happening.change
        changed = (*change.deletes, *change.adds, *change.updates)
        for key in (*changed, *(each[0] for each in changed), *outdated):
            for number, running in watchers[key].items() if key in watchers else ():
                due[number] = running, None if running is step else happening

    def _watch(self, point: _Point) -> bool:
        """Begin or end the watch on the invariant of the point's step. False if it has none."""
        step = point.step
        keys = self._simulator.invariant_keys(step.words) if step and point.part else None
        if step is None or keys is None:
            return False
        for key in keys:
            if point.part == "start":
                self._watchers[key][step.number] = step
            else:
                self._watchers[key].pop(step.number, None)
        return True

    def _require_invariant(self, time: Time, step: _RunningStep, cause: Happening | None) -> None:
        schema = self._simulator.schema(snap_name(step.words[0], "invariant"))
        world = self._enter(step)
        try:
            schema.enter(world, step.words[1:], "over all condition")
            if schema.action.effects:
                commit(world, [schema.change(world)], self._simulator.reading)
        except StepError as error:
            after = f", after {cause.described.rstrip(',')}" if cause else ""
            told = StepError(f"{error}{after}", "invariant-broken")
            raise _fault(told, time, step.number, step.words) from None


def _fault(error: StepError, time: Time, number: int, words: Sequence[str]) -> InvalidPlanError:
    reason = f"step {number}, {format_step(*words)}: {error} (at time {shown(Fraction(time))})"
    return InvalidPlanError(Invalid(number, reason, error.code, Fraction(time)))
