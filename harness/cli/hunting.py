"""`fuzz`, `shrink` and `audit`."""

from typing import Any

import click

from harness import api
from harness.cli import options
from harness.cli.progress import progress_bar

_planner = click.option("-p", "--planner", required=True, metavar="NAME")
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
@options.together(_findings, options.jobs, options.shard)
@options.together(options.config, options.domain, options.limits)
def fuzz(**arguments: Any) -> int:
    """Look for wrong answers on generated tasks, and shrink each one found.

    With INSTANCE arguments, check the planner on variants of those tasks instead. That needs no
    reference, so they can be of any size.
    """
    with progress_bar("Fuzzing") as progress:
        results = api.fuzz(progress=progress, **arguments)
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


audit = click.Command("audit")
