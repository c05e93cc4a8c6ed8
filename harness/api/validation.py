"""Replaying a plan. It needs no planner, so it loads none."""

from collections.abc import Sequence
from pathlib import Path

from harness.api.inputs import InstanceSpec, PathLike, one_instance
from harness.model import Replay
from harness.planners.config import load_config
from harness.validate import parse_plan, read_plan


def validate(
    instance: InstanceSpec,
    plan: PathLike | Sequence[str],
    *,
    config: PathLike | None = None,
    domain: PathLike | None = None,
) -> Replay:
    """`plan` is the path of a plan file, or a list of steps."""
    task = one_instance(instance, load_config(config), domain).task
    if isinstance(plan, str | Path):
        return task.replay(read_plan(Path(plan)))
    return task.replay(parse_plan("\n".join(plan)))
