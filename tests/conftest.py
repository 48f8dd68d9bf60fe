import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

EXHAUSTIVE = bool(os.environ.get("GRIDMAZE_EXHAUSTIVE"))

settings.register_profile(
    "gridmaze",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=1500 if EXHAUSTIVE else 60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("gridmaze")

# A job that a shell runs in the background ignores Ctrl-C, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not (EXHAUSTIVE or os.environ.get("CI")):
        pytest.skip("slow: set CI=true to run it")


@pytest.fixture(scope="session")
def exhaustive():
    return EXHAUSTIVE


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("GRIDMAZE_CORPUS"):
        pytest.skip("set GRIDMAZE_CORPUS to the folder of the public corpus")
    return Path(os.environ["GRIDMAZE_CORPUS"]).resolve()
