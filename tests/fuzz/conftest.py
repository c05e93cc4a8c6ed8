from contextlib import nullcontext

import pytest

from harness.api import parity
from harness.fuzz import campaign, trial
from harness.isolation import resident
from harness.run import Pool


def forget(_):
    trial._own_rows.clear()
    resident.dismiss_all()


@pytest.fixture(scope="module")
def warm_pool():
    """All campaigns and runs of a module share one worker, which spares them its start."""

    def shared(_jobs):
        pool.call(forget, None)
        return nullcontext(pool)

    with Pool(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(campaign, "Pool", shared)
        patch.setattr(parity, "Pool", shared)
        yield pool
