"""The costs of ground actions, including those that depend on the state."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from harness.ground.formulas import FALSE, MAX_PRODUCT, Dnf, Formulas, any_of
from harness.ground.limits import Budget
from harness.ground.propositional import Number
from harness.ground.relations import picker
from harness.ground.schemas import Row
from harness.pddl.syntax import Arithmetic, Expression, FunctionTerm, Problem

Amount = Number | None
"""None is undefined, which makes the action inapplicable."""


def _plain(value: Fraction) -> Number:
    """Whole numbers become ints, which add and hash far faster."""
    return value.numerator if value.denominator == 1 else value


def _calculate(operator: str, operands: Sequence[Amount]) -> Amount:
    numbers = [operand for operand in operands if operand is not None]
    if len(numbers) < len(operands):
        return None
    if operator == "+":
        return sum(numbers)
    if operator == "*":
        return prod(numbers)
    first, *rest = numbers
    if operator == "-":
        return first - sum(rest) if rest else -first
    return _plain(Fraction(first) / prod(rest)) if all(rest) else None


class Costs:
    def __init__(self, problem: Problem) -> None:
        self._metric = problem.metric
        self.base = 0 if problem.metric else 1
        """What an action costs before any increase."""
        self._values: dict[str, dict[Row, Number]] = {}
        for term, value in problem.values:
            self._values.setdefault(term.function, {})[term.terms] = _plain(value)

    def amounts(
        self, increases: Sequence[Expression], columns: Sequence[str], rows: Sequence[Row]
    ) -> list[Amount]:
        """For each row, what the increases add to the cost."""
        totals: list[Amount] = [0] * len(rows)
        for increase in increases:
            totals = [
                None if total is None or amount is None or amount < 0 else total + amount
                for total, amount in zip(
                    totals, self._evaluate(increase, columns, rows), strict=True
                )
            ]
        return totals if self._metric else [None if total is None else 0 for total in totals]

    def _evaluate(
        self, expression: Expression, columns: Sequence[str], rows: Sequence[Row]
    ) -> list[Amount]:
        if isinstance(expression, FunctionTerm):
            values = self._values.get(expression.function, {})
            return list(map(values.get, map(picker(columns, expression.terms), rows)))
        if isinstance(expression, Arithmetic):
            operands = [self._evaluate(each, columns, rows) for each in expression.operands]
            return [_calculate(expression.operator, each) for each in zip(*operands, strict=True)]
        return [_plain(expression)] * len(rows)


def split_by_cost(
    formulas: Formulas,
    precondition: Dnf,
    cost: Number,
    surcharges: Iterable[tuple[Dnf, Amount]],
    budget: Budget,
    name: str,
) -> dict[Number, Dnf]:
    """For each total that conditional increases can give, the precondition under which they do."""
    totals = {cost: precondition}
    for condition, amount in surcharges:
        otherwise = formulas.negation(condition)
        following: dict[Number, Dnf] = {}
        for total, cases in totals.items():
            if len(cases) > MAX_PRODUCT:
                cases = formulas.conjunction(cases)
            outcomes = [(total, otherwise)]
            if amount is not None:
                outcomes.append((total + amount, condition))
            for new_total, case in outcomes:
                if merged := formulas.all_of([cases, case]):
                    budget.spend(len(merged), name)
                    following[new_total] = any_of([following.get(new_total, FALSE), merged])
        totals = following
    return totals
