"""A graph as a task: its rules, together with its heuristic, files and PDDL view."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from harness.domains.graph.network import Network, Node, Price
from harness.domains.graph.pddl_view import graph_pddl
from harness.domains.graph.rules import GraphRules
from harness.domains.graph.write import graph_files
from harness.model import Cost, PddlView


@dataclass(frozen=True, eq=False)
class Graph(GraphRules):
    kind = "graph"

    @classmethod
    def of(
        cls,
        edges: Iterable[tuple[Node, Node, Price]],
        start: Node,
        goals: Iterable[Node],
        heuristic: Mapping[Node, Price] = {},
        *,
        directed: bool = False,
        nodes: Iterable[Node] = (),
    ) -> "Graph":
        """From exact costs. The arguments mean what the keys of a `[graph]` table do."""
        network = Network.of(edges, directed, nodes)
        estimates = tuple(heuristic.get(node, 0) for node in network.nodes) if heuristic else ()
        return cls(network, start, tuple(goals), estimates)

    @cached_property
    def digest(self) -> str:
        ends = self.network.number[self.start], self.goal_numbers
        content = f"graph {self.network.digest} {ends} {' '.join(map(str, self.estimates))}"
        return sha256(content.encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Graph) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    @property
    def default_heuristic(self) -> str:
        return "given"

    def heuristic(self, state: Node) -> Cost:
        """The node's given value, or else its scaled straight-line distance from a goal, or 0."""
        network = self.network
        number, places = network.number[state], network.coordinates
        if self.estimates:
            return Cost(self.estimates[number])
        if places and self.goals:
            return Cost(network.price(min(places.estimate(number, g) for g in self.goal_numbers)))
        return Cost()

    @cached_property
    def consistent(self) -> bool:
        """Whether the heuristic never falls along an edge by more than the edge costs."""
        if not self.estimates:
            return True
        scaled = [value * self.scale for value in self.estimates]
        return all(scaled[a] <= w + scaled[b] for a, b, w in zip(*self.network.arcs, strict=True))

    def pddl(self) -> PddlView:
        return graph_pddl(self)

    def files(self) -> Mapping[str, str]:
        return graph_files(self)
