"""A failure drawn in text, in place of its list of steps.

A kind of task that is listed in `WITH_SKETCH` has a module here with
`sketch(plans: Plans) -> Sketch | None`. With None, the steps are listed after all.
"""

from harness.model import kind_module
from harness.report.document import Sketch
from harness.report.sketches.plans import Plans

WITH_SKETCH = ("grid", "graph", "pddl")


def sketch_of(plans: Plans) -> Sketch | None:
    if plans.task.kind not in WITH_SKETCH:
        return None
    sketch: Sketch | None = kind_module("harness.report.sketches.{}", plans.task.kind).sketch(plans)
    return sketch
