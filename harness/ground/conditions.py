"""Lifted conditions as functions from a binding to a ground formula."""

from collections.abc import Callable, Sequence
from functools import cache

from harness.ground.formulas import FALSE, TRUE, Dnf, Formulas, any_of, unit
from harness.ground.joins import Join
from harness.ground.propositional import Propositional
from harness.ground.relations import Database, picker
from harness.ground.schemas import (
    Formula,
    Literal,
    Quantified,
    Row,
    Schema,
    literals_in,
    parts_of,
)

Evaluator = Callable[[Row], Dnf]


class Conditions:
    """Static and unreachable atoms are decided here; the others become literals."""

    def __init__(self, database: Database, task: Propositional) -> None:
        self._database, self._task = database, task
        self.formulas = Formulas(task)

    def evaluator(self, schema: Schema, formula: Formula, columns: Sequence[str]) -> Evaluator:
        if isinstance(formula, Literal):
            return self._literal(formula, columns)
        if isinstance(formula, Quantified):
            return self._quantified(schema, formula, columns)
        parts = [self.evaluator(schema, part, columns) for part in formula.parts]
        combine = self.formulas.all_of if formula.conjunctive else any_of
        return lambda row: combine(part(row) for part in parts)

    def _literal(self, literal: Literal, columns: Sequence[str]) -> Evaluator:
        pick, positive = picker(columns, literal.terms), literal.positive
        present, absent = (TRUE, FALSE) if positive else (FALSE, TRUE)
        numbers = self._task.numbers.get(literal.predicate)
        if numbers is None:
            facts = self._database.initial[literal.predicate]
            return lambda row: present if pick(row) in facts else absent

        def evaluate(row: Row) -> Dnf:
            atom = numbers.get(pick(row))
            return absent if atom is None else unit(atom if positive else ~atom)

        return evaluate

    def _quantified(self, schema: Schema, formula: Quantified, columns: Sequence[str]) -> Evaluator:
        mentioned = {term for literal in literals_in(formula) for term in literal.terms}
        free = tuple(column for column in columns if column in mentioned)
        variables = tuple(variable for variable in formula.variables if variable in mentioned)
        if not all(self._database.members(schema.types[each]) for each in formula.variables):
            return lambda row: TRUE if formula.universal else FALSE
        # Only the bindings that could satisfy an existential, or falsify a universal, matter.
        guards = [
            part._replace(positive=part.positive != formula.universal)
            for part in parts_of(formula.body, conjunctive=not formula.universal)
            if isinstance(part, Literal)
        ]
        found: list[Row] = []
        join = Join(self._database, schema, guards, free, variables, free + variables, found.extend)
        body = self.evaluator(schema, formula.body, free + variables)
        combine = self.formulas.all_of if formula.universal else any_of

        @cache
        def expand(values: Row) -> Dnf:
            found.clear()
            join.push([values])
            return combine(map(body, found))

        pick = picker(columns, free)
        return lambda row: expand(pick(row))
