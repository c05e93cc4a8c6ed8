import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared_data():
    """Published ground truth, which lies beside the checkout and is not part of it."""
    folder = REPOSITORY.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def benchmarks():
    folder = os.environ.get("PLANPARITY_BENCHMARKS")
    if not folder:
        pytest.skip("PLANPARITY_BENCHMARKS does not name a clone of aibasel/downward-benchmarks")
    return Path(folder)
