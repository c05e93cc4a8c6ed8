"""Tasks as the arrays that the kernels read: one module for each kind of task."""

from harness.model import Kind
from harness.search.encodings.base import Encoding
from harness.search.encodings.grid import GridEncoding
from harness.search.encodings.pddl import TaskEncoding
from harness.search.encodings.puzzle import PuzzleEncoding

ENCODINGS: dict[Kind, type[Encoding]] = {
    "grid": GridEncoding,
    "puzzle": PuzzleEncoding,
    "pddl": TaskEncoding,
}
