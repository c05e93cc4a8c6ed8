"""A grid as a task: its rules, together with its files and its PDDL view."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from harness.domains.grid.pddl_view import grid_pddl
from harness.domains.grid.rules import GridRules
from harness.domains.grid.write import grid_files
from harness.model import PddlView


@dataclass(frozen=True)
class Grid(GridRules):
    @property
    def kind(self) -> Literal["grid"]:
        return "grid"

    @property
    def digest(self) -> str:
        content = f"grid {self.terrain.digest} {self.start} {self.goal} {self.diagonal}"
        return sha256(content.encode()).hexdigest()

    def pddl(self) -> PddlView:
        return grid_pddl(self)

    def files(self) -> Mapping[str, str]:
        return grid_files(self)
