"""Every bug by name, with the guarantee under which the planner runs with it."""

_SATISFICING = (
    # Reading
    "over-all-read-as-at-start",
    "end-conditions-dropped",
    "timed-deletes-dropped",
    "timed-adds-hold-from-the-start",
    "delayed-conditions-read-at-the-end",
    # Search
    "invariant-unchecked-after-own-start",
    "invariant-needed-before-own-start",
    "invariant-needed-after-own-end",
    "numeric-invariants-unchecked",
    "goal-tested-while-steps-run",
    "no-overlap-taken-as-complete",
    "durations-rounded-down",
    "durations-read-in-the-initial-state",
    "durations-read-after-start-effects",
    "lower-bounds-ignored",
    "effects-take-the-longest-duration",
    # Scheduling
    "no-separation",
    "opposed-effects-unordered",
    "readers-may-be-overtaken",
    "invariants-not-protected",
    "true-atoms-not-written",
    "amounts-not-read",
    "durations-not-read",
    "literals-may-be-late",
    # Output
    "times-printed-with-one-decimal",
    "makespan-is-end-of-last-start",
)
_OPTIMAL = ("fewest-steps-taken-as-quickest", "steps-never-side-by-side")

BUGS = dict.fromkeys(_SATISFICING, "satisficing") | dict.fromkeys(_OPTIMAL, "optimal")
