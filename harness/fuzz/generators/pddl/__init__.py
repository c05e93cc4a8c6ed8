"""Random classical PDDL tasks."""
