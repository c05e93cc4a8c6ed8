"""Reads a problem file and checks it against its domain."""

from fractions import Fraction
from pathlib import Path

from harness.pddl.costs import negative_cost, oversized_cost, whole_amounts
from harness.pddl.read import declarations
from harness.pddl.read.declarations import name_at, not_classical, number_at
from harness.pddl.read.forms import Fault, Form, quoted, reading
from harness.pddl.read.formulas import TOTAL_COST, FormulaReader, Scope
from harness.pddl.syntax import MINIMIZE_TOTAL_COST, Atom, Domain, FunctionTerm, Metric, Problem

_SECTIONS = (":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length")
_GROUND: Scope = frozenset()


def parse_problem(text: str, domain: Domain, path: str | Path = "problem.pddl") -> Problem:
    with reading(text, path) as top:
        name, form = declarations.definition(top, "problem")
        found = declarations.sections(form, _SECTIONS)
        for keyword in (":domain", ":goal"):
            if not found[keyword]:
                raise Fault(f"the problem has no {keyword} section; add one", form)
        section = {keyword: found[keyword][0] if found[keyword] else [] for keyword in _SECTIONS}
        _check_domain_name(section[":domain"], domain)
        declarations.requirements(section[":requirements"])

        known = {constant.name: constant for constant in domain.constants}
        reader = FormulaReader(domain, known, (rule.head.name for rule in domain.rules))
        objects = declarations.objects(section[":objects"], reader.types, known)
        atoms, others = _plain_facts(section[":init"], reader)
        values = _other_facts(section[":init"], others, atoms, reader, whole_amounts(domain))
        if len(section[":goal"]) != 2:
            raise Fault('expected (:goal CONDITION); join several with "and"', section[":goal"], 2)
        problem = Problem(
            name,
            domain.name,
            objects,
            tuple(atoms.values()),
            tuple(values.items()),
            reader.condition(section[":goal"], 1, _GROUND),
            _metric(section[":metric"]),
        )
        if cause := oversized_cost(domain, problem) or negative_cost(domain, problem):
            raise Fault(cause, section[":init"] or form)
        return problem


def _check_domain_name(section: Form, domain: Domain) -> None:
    if len(section) != 2:
        raise Fault("expected (:domain NAME)", section)
    if name_at(section, 1) != domain.name:
        cause = (
            f"the problem is for the domain {quoted(section[1])}, but the domain file defines "
            f"{quoted(domain.name)}; give the matching file, or correct the name"
        )
        raise Fault(cause, section, 1)


def _plain_facts(init: Form, reader: FormulaReader) -> tuple[dict[tuple, Atom], list[int]]:
    """The atoms that are plainly right, and the indices of all else. Most of a file is here."""
    allowed = {
        name: [reader.members(parameter.types) for parameter in signature.parameters]
        for name, signature in reader.predicates.items()
        if name not in reader.derived
    }
    contains = frozenset.__contains__
    atoms: dict[tuple, Atom] = {}
    others = []
    for index in range(1, len(init)):
        form = init[index]
        try:
            members = allowed.get(form[0]) if type(form) is list else None
            if members is not None:
                terms = tuple(form[1:])
                if len(terms) == len(members) and all(map(contains, members, terms)):
                    atoms[form[0], terms] = Atom(form[0], terms)
                    continue
        except (IndexError, TypeError):
            pass  # An empty or a nested form, which the careful path explains.
        others.append(index)
    return atoms, others


def _other_facts(
    init: Form,
    indices: list[int],
    atoms: dict[tuple, Atom],
    reader: FormulaReader,
    in_costs: frozenset[str],
) -> dict[FunctionTerm, Fraction]:
    """The function values. A negative literal says only what holds anyway."""
    values: dict[FunctionTerm, Fraction] = {}
    for index in indices:
        form = init[index]
        if form[:1] == ["not"] and len(form) == 2:
            atom = reader.basic_atom(form, 1, _GROUND)
            if (atom.predicate, atom.terms) in atoms:
                raise Fault("the atom is both true and false at the start; remove one", form)
        elif form[:1] != ["="]:
            reader.basic_atom(init, index, _GROUND)
        elif len(form) != 3:
            raise Fault("expected (= (FUNCTION OBJECTS) NUMBER)", form)
        elif form[1] in TOTAL_COST:
            number_at(form, 2)
        else:
            term, value = reader.function_term(form, 1, _GROUND), number_at(form, 2)
            if form[2][0] == "-" and value and term.function in in_costs:
                cause = (
                    f"the cost function {quoted(term.function)} has the negative value {form[2]}"
                )
                raise Fault(f"{cause}; costs must be 0 or more", form, 2)
            earlier = values.setdefault(term, value)
            if earlier is not value and earlier != value:
                raise Fault(f"this function already has the value {earlier}; keep one", form, 2)
    return values


def _metric(section: Form) -> Metric | None:
    if section and not (
        len(section) == 3 and section[1] == "minimize" and section[2] in TOTAL_COST
    ):
        raise not_classical('numeric metrics other than "minimize (total-cost)"', section)
    return MINIMIZE_TOTAL_COST if section else None
