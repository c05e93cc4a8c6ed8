"""A pathfinder for grids and graphs, with bugs that can be switched on by name.

It shares no code with planparity, and uses only the standard library.
"""
