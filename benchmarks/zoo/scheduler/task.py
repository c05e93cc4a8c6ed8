"""From PDDL text to ground durative actions. Formulas stay nested tuples of words."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from planner.syntax import RefusalError, parse_lists, parse_typed

Formula = tuple
START, OVER_ALL, END = "start", "all", "end"


@dataclass(eq=False)
class Action:
    name: str
    bounds: list[tuple[str, Formula]]
    conditions: dict[str, list[Formula]]
    effects: dict[str, list[Formula]]


@dataclass
class Task:
    actions: list[Action] = field(default_factory=list)
    facts: set[Formula] = field(default_factory=set)
    values: dict[Formula, Fraction] = field(default_factory=dict)
    literals: list[tuple[Fraction, Formula]] = field(default_factory=list)
    goal: Formula = ("and",)
    metric: Formula | None = None


def read_task(domain_text: str, problem_text: str, bug: str) -> Task:
    task, parents, objects, schemas = Task(), {}, [], []
    for text in (domain_text, problem_text):
        for head, *body in parse_lists(text, "")[2:]:
            if head == ":types":
                parents = {name: types[0] for name, types in parse_typed(body, "")}
            elif head in (":constants", ":objects"):
                objects += parse_typed(body, "")
            elif head == ":durative-action":
                schemas.append(body)
            elif head == ":init":
                _read_init(task, _ground(body, {}), bug)
            elif head == ":goal":
                task.goal = _ground(body[0], {})
            elif head == ":metric":
                task.metric = _ground(body, {})
            elif head in (":action", ":derived"):
                raise RefusalError(f"{head} is not supported")

    def members(wanted: tuple[str, ...]) -> list[str]:
        def fits(kind: str) -> bool:
            return kind in wanted or (kind != "object" and fits(parents.get(kind, "object")))

        return [name for name, types in objects if fits(types[0])]

    for name, *rest in schemas:
        parts = dict(zip(rest[::2], rest[1::2], strict=True))
        parameters = parse_typed(parts.pop(":parameters", []), "")
        for arguments in product(*(members(types) for _, types in parameters)):
            binding = dict(zip((variable for variable, _ in parameters), arguments, strict=True))
            ground = {key: _ground(value, binding) for key, value in parts.items()}
            task.actions.append(_action(" ".join((name, *arguments)), ground, bug))
    return task


def _ground(form: list | str, binding: dict[str, str]) -> Formula:
    if isinstance(form, str):
        if form in ("forall", "exists", "imply", "scale-up", "scale-down"):
            raise RefusalError(f"{form} is not supported")
        return binding.get(form, form)
    return tuple(_ground(part, binding) for part in form)


def _read_init(task: Task, entries: Formula, bug: str) -> None:
    for entry in entries:
        if entry[0] == "=":
            task.values[entry[1]] = Fraction(entry[2])
        elif entry[0] != "at" or isinstance(entry[-1], str):
            task.facts.add(entry)
        elif entry[2][0] != "not" and bug == "timed-adds-hold-from-the-start":
            task.facts.add(entry[2])
        elif entry[2][0] != "not" or bug != "timed-deletes-dropped":
            task.literals.append((Fraction(entry[1]), entry[2]))
    task.literals.sort(key=lambda literal: literal[0])


def conjuncts(formula: Formula) -> list[Formula]:
    if formula[:1] not in (("and",), ()):
        return [formula]
    return [conjunct for part in formula[1:] for conjunct in conjuncts(part)]


def _action(name: str, parts: dict[str, Formula], bug: str) -> Action:
    bounds = [(operator, bound) for operator, _, bound in conjuncts(parts[":duration"])]
    action = Action(name, bounds, *({START: [], OVER_ALL: [], END: []} for _ in range(2)))
    for _, time, condition in conjuncts(parts.get(":condition", ())):
        if time == OVER_ALL and bug == "over-all-read-as-at-start":
            time = START
        if time != END or bug != "end-conditions-dropped":
            action.conditions[time] += conjuncts(condition)
    for number, (head, first, second) in enumerate(conjuncts(parts[":effect"])):
        if head != "when":
            action.effects[first] += conjuncts(second)
            continue
        if len(guards := conjuncts(first)) != 1:
            raise RefusalError("a conditional effect with several times is not supported")
        _, tested, guard = guards[0]
        for _, time, effect in conjuncts(second):
            if tested == time or bug == "delayed-conditions-read-at-the-end":
                action.effects[time].append(("when", guard, effect))
                continue
            due = (f"{name} {number}",)
            action.effects[END] += [("when", due, effect), ("not", due)]
            if tested == START:
                action.effects[START].append(("when", guard, due))
            else:
                action.effects[START].append(due)
                action.effects[OVER_ALL].append(("when", ("not", guard), ("not", due)))
    return action
