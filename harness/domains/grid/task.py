"""A grid as a task: its rules, together with its heuristics, files and PDDL view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from hashlib import sha256

from harness.domains.cells import Cell
from harness.domains.grid.heuristics import DISTANCES
from harness.domains.grid.pddl_view import grid_pddl
from harness.domains.grid.rules import GridRules
from harness.domains.grid.write import grid_files
from harness.model import Cost, PddlView, UnsupportedError


@dataclass(frozen=True)
class Grid(GridRules):
    kind = "grid"

    @property
    def digest(self) -> str:
        content = f"grid {self.terrain.digest} {self.start} {self.goal} {self.diagonal}"
        return sha256(content.encode()).hexdigest()

    @property
    def default_heuristic(self) -> str:
        return "octile" if self.diagonal else "manhattan"

    @property
    def heuristic_factor(self) -> Fraction | int:
        return self.terrain.cheapest

    def heuristic(self, state: Cell) -> Cost:
        """The cost to the goal if no cell were blocked, and all were as cheap as the cheapest."""
        return self._distance(self.default_heuristic, self.terrain.cheapest, state)

    def estimate(self, name: str) -> Callable[[Cell], Cost]:
        if name not in DISTANCES:
            return super().estimate(name)
        if self.diagonal and name != "octile":
            raise UnsupportedError(
                f"the heuristic {name} is inadmissible on an 8-connected grid; use octile"
            )
        return partial(self._distance, name, self.terrain.cheapest)

    def overestimated_by(self, heuristic: str | None) -> str | None:
        return "diagonal moves" if self.diagonal and heuristic == "manhattan" else None

    def _distance(self, name: str, factor: Fraction | int, cell: Cell) -> Cost:
        x, y = self.goal
        straight, diagonal = DISTANCES[name](abs(cell[0] - x), abs(cell[1] - y))
        return Cost(straight * factor, diagonal * factor)

    def pddl(self) -> PddlView:
        return grid_pddl(self)

    def files(self) -> Mapping[str, str]:
        return grid_files(self)
