"""`init`: a config to start from."""

from pathlib import Path

import click

from harness.cli import options
from harness.model import InputError
from harness.model.files import write_atomically

_CONFIG = r"""# Every planner here runs beside the built-in references. Paths start at this file.

# instances = ["ci", "semantics"]  # what `planparity run` takes when given none

# Uncomment this table and make it describe your planner.
# [planners.mine]
# command = ["python", "my_planner.py", "{domain}", "{problem}", "{plan}"]
# guarantee = "optimal"                  # or "shortest", "satisficing"
# features = ["typing", "action-costs"]  # beyond STRIPS; default: all of classical PDDL
# expanded_pattern = 'expanded: (\d+)'
# cost_pattern = 'cost: ([\d.]+)'        # the cost that it claims, checked against the replay
# unsolvable_exit_codes = [11]

# [suites]
# nightly = ["full", "benchmarks/gripper"]

[limits]
time_limit = 30  # seconds for each run

[gate]
expansion_tolerance = 0.1  # `run --baseline` fails past 10% more expansions
"""


@click.command()
@click.option("--config", type=options.PATH, metavar="FILE", help="Default: planparity.toml.")
def init(config: Path | None) -> int:
    """Write a starting planparity.toml."""
    path = config or Path("planparity.toml")
    if path.exists():
        raise InputError("this file exists already, and is left as it is", path)
    write_atomically(path, _CONFIG)
    click.echo(f"Wrote {path}. Describe your planner there, then: planparity run")
    return 0
