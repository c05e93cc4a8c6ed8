"""`python -m harness` is the `planparity` command."""

from harness.cli import main

main()
