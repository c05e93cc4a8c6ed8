"""Random ADL tasks whose actions move tokens about, so that mutex groups hold or nearly hold."""

import random

OBJECTS = {"a": ["a1", "a2"], "b": ["b1", "b2", "b3"], "none": []}
FLUENTS = {"at": "ab", "in": "ab", "held": "a", "mark": "b", "free": "", "on": ""}
STATICS = {"link": "bb", "good": "a"}
DERIVED = {"low": "b", "high": "a"}
SIGNATURES = FLUENTS | STATICS | DERIVED


def random_task(seed):
    """(domain text, problem text)."""
    return _Writer(random.Random(seed)).task()


class _Writer:
    def __init__(self, rng):
        self.rng = rng
        self.noise = rng.choice((0.05, 0.2, 0.5))
        self.readable = [*FLUENTS, *STATICS, *(DERIVED if rng.random() < 0.4 else ())]

    def chance(self, odds):
        return self.rng.random() < odds

    def term(self, kind, scope):
        variables = [name for name, each in scope.items() if each == kind]
        return self.rng.choice(variables if variables and self.chance(0.85) else OBJECTS[kind])

    def atom(self, scope, predicates):
        name = self.rng.choice(list(predicates))
        return f"({' '.join([name, *(self.term(kind, scope) for kind in SIGNATURES[name])])})"

    def quantifier(self, scope):
        name, kind = self.rng.choice(("?x", "?y", "?q")), self.rng.choice([*"aabbbb", "none"])
        return f"({name} - {kind})", scope | {name: kind}

    def condition(self, scope, depth, readable, unnegated=()):
        def part(inner=scope):
            return self.condition(inner, depth - 1, readable, unnegated)

        shape = self.rng.randrange(9 if depth else 4)
        if shape < 2:
            return self.atom(scope, [*readable, *unnegated])
        if shape == 2:
            return f"(not {self.atom(scope, readable)})"
        if shape == 3:
            equal = f"(= {self.term('b', scope)} {self.term('b', scope)})"
            return equal if self.chance(0.3) else f"(not {equal})"
        if shape < 6:
            return f"({self.rng.choice(('and', 'or', 'or'))} {part()} {part()})"
        if shape == 6:
            return f"(imply {self.condition(scope, depth - 1, readable)} {part()})"
        declaration, inner = self.quantifier(scope)
        return f"({self.rng.choice(('forall', 'exists'))} {declaration} {part(inner)})"

    def move(self, scope):
        """(what it needs, its effects)."""
        token = self.term("a", scope)
        before, after = (
            self.rng.choice(
                (f"(at {token} {place})",) * 3 + (f"(in {token} {place})", f"(held {token})")
            )
            for place in (self.term("b", scope), self.term("b", scope))
        )
        needs = "(and)" if self.chance(self.noise / 3) else before
        delete = "" if self.chance(self.noise / 3) else f"(not {before})"
        return needs, f"{delete} {'' if self.chance(0.1) else after}"

    def cost(self, scope):
        amount = self.rng.choice(("0", "1", "2.5", "(/ 1 3)", "(toll {})", "(* 2 (toll {}))"))
        return f"(increase (total-cost) {amount.format(self.term('b', scope))})"

    def effect(self, scope, depth):
        shape = self.rng.randrange(8 if depth else 4)
        if shape < 2:
            return self.atom(scope, FLUENTS if self.chance(self.noise) else ("mark", "free", "on"))
        if shape == 2:
            return f"(not {self.atom(scope, FLUENTS)})"
        if shape == 3:
            return self.cost(scope)
        if shape == 4:
            needs, effects = self.move(scope)
            return f"(when {needs} (and {effects}))"
        if shape == 5:
            declaration, inner = self.quantifier(scope)
            return f"(forall {declaration} {self.effect(inner, depth)})"
        condition = self.condition(scope, 1, self.readable)
        return f"(when {condition} (and {self.effect(scope, 0)} {self.effect(scope, 0)}))"

    def action(self, number):
        scope = dict(
            self.rng.sample([("?x", "a"), ("?y", "b"), ("?z", "b")], self.rng.randint(1, 3))
        )
        moves = [self.move(scope) for _ in range(self.rng.choice((0, 1, 1, 1, 1, 2)))]
        needs, effects = [each for each, _ in moves], [each for _, each in moves]
        needs += [self.condition(scope, 2, self.readable) for _ in range(self.rng.randint(0, 1))]
        effects += [self.effect(scope, 1) for _ in range(self.rng.randint(0, 2))]
        return f"""(:action act{number} :parameters ({_typed(scope.items())})
          :precondition (and {" ".join(needs)}) :effect (and {" ".join(effects)}))"""

    def rules(self):
        readable = [*FLUENTS, *STATICS]
        for name, kind in DERIVED.items():
            for _ in range(self.rng.randint(1, 2)):
                body = self.condition({"?x": kind}, 2, readable, (name, name))
                yield f"(:derived ({name} ?x - {kind}) {body})"
            readable = [*readable, name]

    def task(self):
        predicates = [
            f"({name} {_typed(zip(('?p', '?r'), kinds, strict=False))})"
            for name, kinds in SIGNATURES.items()
        ]
        constants = _typed((name, kind) for kind, names in OBJECTS.items() for name in names)
        actions = [self.action(number) for number in range(self.rng.randint(3, 6))]
        domain = f"""(define (domain d) (:requirements :adl :derived-predicates :action-costs)
          (:types a b none) (:constants {constants}) (:predicates {" ".join(predicates)})
          (:functions (total-cost) (toll ?p - b)) {" ".join(self.rules())} {" ".join(actions)})"""
        init = [f"(at {token} {self.rng.choice(OBJECTS['b'])})" for token in OBJECTS["a"]]
        init += [self.atom({}, [*STATICS, "link", "mark", "free"]) for _ in range(7)]
        init += [self.atom({}, FLUENTS)] * self.chance(self.noise)
        init += [
            f"(= (toll {b}) {self.rng.randint(0, 3)})" for b in OBJECTS["b"] if self.chance(0.8)
        ]
        goal = f"(and {self.atom({}, FLUENTS)} {self.condition({}, 2, self.readable)})"
        metric = "(:metric minimize (total-cost))" * self.chance(0.7)
        return (
            domain,
            f"(define (problem p) (:domain d) (:init {' '.join(init)}) (:goal {goal}) {metric})",
        )


def _typed(pairs):
    return " ".join(f"{name} - {kind}" for name, kind in pairs)
