"""Property tests are repeatable. `--hypothesis-profile=thorough` runs twenty times as many."""

import pytest
from hypothesis import HealthCheck, settings

from books import ROOT, build

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("repeatable"), max_examples=2_000)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def site():
    """The real book. Chapters that have not changed since the last build do not run again."""
    run = build(ROOT)
    assert run.returncode == 0, run.stderr
    return ROOT / "_build" / "html"
