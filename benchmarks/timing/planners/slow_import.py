"""A planner whose module takes 0.5 s to import."""

import time

from function import search  # noqa: F401

_done = time.process_time() + 0.5
while time.process_time() < _done:
    pass
