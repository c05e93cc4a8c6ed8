"""`fuzz`, `shrink` and `audit`."""

from typing import Any

import click

from harness import api
from harness.cli import options
from harness.cli.endings import submitted
from harness.cli.progress import progress_bar

_planner = options.once("-p", "--planner", required=True, metavar="NAME")
_findings = options.out("reports/findings", "Gets a folder for each distinct failure.")


@click.command()
@click.argument("instances", nargs=-1, metavar="[INSTANCE]...")
@_planner
@click.option("--seed", type=int, default=0, show_default=True, metavar="N")
@click.option("--tasks", type=options.COUNT, metavar="N", help="Stop after this many tasks.")
@click.option(
    "--budget",
    type=options.SECONDS,
    metavar="SECONDS",
    help="Stop looking after this long. Default: 60, or none with --tasks.",
)
@click.option(
    "--shrink-budget", type=options.SECONDS, metavar="SECONDS", help="For shrinking all findings."
)
@click.option("--first", is_flag=True, help="Stop looking at the first failure.")
@options.together(_findings, options.jobs, options.shard, options.slurm)
@options.together(options.config, options.domain, options.limits)
def fuzz(**arguments: Any) -> int:
    """Look for wrong answers on generated tasks, and shrink each one found.

    With INSTANCE arguments, check the planner on variants of those tasks instead. That needs no
    reference, so they can be of any size.
    """
    with progress_bar("Fuzzing") as progress:
        results = api.fuzz(progress=progress, **arguments)
    if results is None:
        return submitted(arguments["out"])
    click.echo(results.text())
    return results.exit_code


@click.command()
@click.argument("instance")
@_planner
@click.option("--budget", type=options.SECONDS, metavar="SECONDS", help="Stop after this long.")
@options.together(_findings, options.config, options.domain, options.limits)
def shrink(**arguments: Any) -> int:
    """Cut a task on which a planner fails down to a small one with the same failure."""
    summary = api.shrink(**arguments)
    click.echo(summary)
    return summary.exit_code


@click.command()
@click.argument("instances", nargs=-1, metavar="[INSTANCE]...")
@options.once(
    "--heuristic",
    required=True,
    metavar="NAME|MODULE:FUNCTION",
    help="One of ours, your function, or a planner that prints its initial value.",
)
@click.option("--consistent", is_flag=True, help="It claims to be consistent.")
@click.option("--max-states", type=options.COUNT, metavar="N", help="For each instance.")
@click.option("--samples", type=options.COUNT, metavar="N", help="Restarts of a planner.")
@click.option("--seed", type=int, default=0, metavar="N", help="For --samples.")
@options.together(options.jobs, options.config, options.domain, options.limits)
def audit(**arguments: Any) -> int:
    """Check a heuristic against h* in every reachable state."""
    results = api.audit(**arguments)
    click.echo(results.text())
    return results.exit_code
