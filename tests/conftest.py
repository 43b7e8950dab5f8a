import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from grader.cli import OBJECTS_BETWEEN_COLLECTIONS
from tests.needs import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# It needs a language model that is running already. See docs/second-reader.md.
collect_ignore = [] if os.environ.get("GRADER_TEST_READER") else ["second_reader/test_real_server.py"]

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_runtest_protocol(item, nextitem):
    """Runs each test as pytest would, but from a frame so large that Python keeps room for all later ones.

    Python gets the memory for its frames 16 KB at a time, and gives each piece back as soon as it is empty.
    Under pytest's and Django's deep stacks that is thousands of system calls for one page.
    """
    return item.config.pluginmanager.get_plugin("runner").pytest_runtest_protocol(item, nextitem)


# Python rounds this up to 512 KB, of which half is then free.
pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=32_768)


@pytest.fixture(scope="session")
def engine():
    from grader.engine.grading import shared_engine

    return shared_engine()


@pytest.fixture(scope="session")
def neural(engine):
    """The engine, for tests that need its language model."""
    require(engine.recogniser.graph, "The language model")
    return engine


@pytest.fixture(scope="session")
def multilingual(engine):
    """The engine, for tests that need its model of other languages."""
    from grader.resources.nli_model import MULTILINGUAL_MODEL

    require(MULTILINGUAL_MODEL.installed(), "The multilingual model")
    return engine
