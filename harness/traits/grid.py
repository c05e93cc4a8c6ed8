"""The traits of grids."""

from dataclasses import replace

from harness.traits.trait import Trait

TRAITS = (
    Trait(
        "diagonal-moves",
        "Diagonal moves are allowed",
        lambda grid: grid.diagonal,
        lambda grid: replace(grid, diagonal=False),
        "broad",
    ),
)
