"""Shrink passes over PDDL tasks."""
