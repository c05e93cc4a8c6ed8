"""The sliding-tile puzzle."""
