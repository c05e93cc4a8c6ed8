"""Every bug by name, with the stage that it lives in.

`FIRST` was written by the author of the generators.
"""

FIRST = {
    "negative-numbers-lose-their-sign": "parsing",
    "numbers-cut-at-three-decimals": "parsing",
    "unary-minus-ignored": "parsing",
    "third-operand-dropped": "parsing",
    "maximize-read-as-minimize": "parsing",
    "negated-comparison-keeps-its-boundary": "parsing",
    "number-first-swapped-without-turning": "parsing",
    "function-arguments-sorted": "grounding",
    "undefined-read-as-zero": "grounding",
    "scaled-fluent-taken-as-static": "grounding",
    "static-difference-folded-backwards": "grounding",
    "forall-keeps-one-update": "grounding",
    "metric-keeps-its-first-term": "grounding",
    "amounts-make-nothing-relevant": "pruning",
    "effect-conditions-make-nothing-relevant": "pruning",
    "strict-read-as-non-strict": "semantics",
    "at-most-read-as-less": "semantics",
    "equality-within-a-thousandth": "semantics",
    "updates-applied-in-turn": "semantics",
    "last-increase-wins": "semantics",
    "scale-down-assigns": "semantics",
    "division-rounds-down": "semantics",
    "values-stop-at-zero": "semantics",
    "values-wrap-at-16-bits": "semantics",
    "cost-read-after-the-step": "costs",
    "cost-read-at-the-start": "costs",
    "reported-cost-leaves-out-the-offset": "costs",
    "states-compared-as-whole-numbers": "search",
    "larger-values-dominate": "search",
    "stops-at-the-first-goal": "search",
    "repetitions-rounded-up": "heuristic",
    "goal-estimates-summed": "heuristic",
    "assignments-achieve-nothing": "heuristic",
}

SETS = {"first": FIRST}
BUGS = FIRST
