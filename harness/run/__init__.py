"""Running planners on instances, and keeping the records."""

from harness.isolation.pool import Pool
from harness.run.execute import execute
from harness.run.store.folder import RunFolder

__all__ = ["Pool", "RunFolder", "execute"]
