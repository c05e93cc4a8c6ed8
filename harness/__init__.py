"""Differential testing for planners."""
