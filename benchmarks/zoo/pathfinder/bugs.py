"""Every bug by name, with the configuration that it lives in."""

from typing import NamedTuple


class Setup(NamedTuple):
    algorithm: str
    kind: str
    grid: dict[str, object] | None = None
    """Its movement rules."""
    weight: float = 1
    """On the heuristic. It is also the bound that the pathfinder declares."""


SETUPS = {
    "astar-grid": Setup("astar", "grid"),
    "astar-graph": Setup("astar", "graph"),
    "dijkstra-grid": Setup("dijkstra", "grid", {"corners": "one-free", "diagonal_cost": 1.5}),
    "dijkstra-graph": Setup("dijkstra", "graph"),
    "bidirectional-grid": Setup("bidirectional", "grid", {"diagonal": False}),
    "bidirectional-graph": Setup("bidirectional", "graph"),
    "jump-points": Setup(
        "jump-points", "grid", {"diagonal": True, "corners": "none-free", "weights": "none"}
    ),
    "weighted-grid": Setup("astar", "grid", {"weights": "none"}, 1.5),
    "weighted-graph": Setup("astar", "graph", None, 1.5),
}

FIRST = {
    "manhattan-with-diagonal-moves": "astar-grid",
    "distance-ignores-cheap-cells": "astar-grid",
    "ties-broken-by-a-factor": "astar-grid",
    "diagonal-costs-1.4": "astar-grid",
    "corner-checked-on-one-side": "astar-grid",
    "move-costs-the-cell-left": "astar-grid",
    "rows-wrap-around": "astar-grid",
    "coordinates-packed-in-bytes": "astar-grid",
    "coordinates-joined-as-text": "astar-grid",
    "cell-numbers-wrap-at-16-bits": "astar-grid",
    "priorities-cut-to-integers": "astar-grid",
    "small-improvements-ignored": "astar-grid",
    "gives-up-after-10000-nodes": "astar-grid",
    "path-cut-at-1024-nodes": "astar-grid",
    "cheaper-path-not-sifted-up": "astar-grid",
    "no-reopening": "astar-graph",
    "heap-skips-last-child": "astar-graph",
    "cell-costs-stored-in-a-byte": "dijkstra-grid",
    "infinity-is-65535": "dijkstra-grid",
    "goal-test-on-generation": "dijkstra-grid",
    "last-parallel-edge-wins": "dijkstra-graph",
    "free-edges-taken-as-absent": "dijkstra-graph",
    "stops-where-searches-meet": "bidirectional-grid",
    "start-is-goal-walks-a-loop": "bidirectional-grid",
    "backward-search-goes-forward": "bidirectional-graph",
    "jumps-guided-by-manhattan": "jump-points",
    "forced-neighbour-on-one-side": "jump-points",
    "jumps-end-after-255-cells": "jump-points",
    "jumps-priced-by-manhattan": "jump-points",
    "weight-applied-twice": "weighted-grid",
    "weight-rounded-up": "weighted-graph",
}

LATER = {
    "distance-without-square-root": "astar-grid",
    "search-kept-within-32-cells-of-the-ends": "astar-grid",
    "open-list-holds-512-nodes": "astar-grid",
    "straight-stretches-ignore-weights": "astar-grid",
    "cell-costs-rounded-to-hundredths": "dijkstra-grid",
    "cost-255-means-a-wall": "dijkstra-grid",
    "sums-in-single-precision": "dijkstra-graph",
    "sums-wrap-at-32-bits": "dijkstra-graph",
    "parent-0-taken-as-none": "dijkstra-graph",
    "at-most-16-edges-a-node": "dijkstra-graph",
    "priorities-compared-as-text": "astar-graph",
    "equal-cost-replaces-parent": "astar-graph",
    "backward-search-from-first-goal": "bidirectional-graph",
    "stop-rule-assumes-whole-costs": "bidirectional-graph",
    "regions-joined-by-straight-moves-only": "jump-points",
}

# These need earlier queries to the same process.
LATER_OF_STATE = {
    "cached-path-reused-backwards": "dijkstra-graph",
    "cache-survives-new-weights": "astar-grid",
    "estimates-kept-for-the-next-goal": "astar-grid",
    "failed-search-leaves-nodes-closed": "astar-graph",
    "search-counter-wraps-at-256": "astar-grid",
}

UNSEEN = {
    "cell-number-uses-the-height": "astar-grid",
    "estimate-scaled-by-the-cell": "astar-grid",
    "diagonal-surcharge-ignores-weight": "astar-grid",
    "no-diagonal-across-chunk-corners": "astar-grid",
    "ends-at-the-nearest-cell": "astar-grid",
    "squeezes-between-two-walls": "dijkstra-grid",
    "dear-cells-block-diagonals": "dijkstra-grid",
    "backward-search-pays-the-other-cell": "bidirectional-grid",
    "side-jumps-overlook-the-goal": "jump-points",
    "no-forced-neighbours-at-the-border": "jump-points",
    "queue-drops-equal-priorities": "weighted-grid",
    "parent-kept-on-a-cheaper-path": "astar-graph",
    "one-expansion-for-each-node": "astar-graph",
    "direct-edge-taken-at-once": "astar-graph",
    "priority-is-the-last-edge": "dijkstra-graph",
    "parallel-edges-added-up": "dijkstra-graph",
    "opposite-edges-share-a-cost": "dijkstra-graph",
    "path-rebuilt-by-recursion": "dijkstra-graph",
    "stops-when-one-side-passes-half": "bidirectional-graph",
}

UNSEEN_OF_STATE = {
    "removed-walls-stay": "astar-grid",
    "neighbours-kept-when-the-rules-change": "astar-grid",
    "goals-of-earlier-queries-stay": "dijkstra-graph",
    "new-edges-join-the-old-ones": "dijkstra-graph",
}

SETS = {"first": FIRST, "later": LATER | LATER_OF_STATE, "unseen": UNSEEN | UNSEEN_OF_STATE}
BUGS = {bug: setup for members in SETS.values() for bug, setup in members.items()}
