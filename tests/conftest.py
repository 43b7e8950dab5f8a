import os

import pytest
from hypothesis import HealthCheck, settings

from tests.needs import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# It needs a language model that is running already. See docs/second-reader.md.
collect_ignore = [] if os.environ.get("GRADER_TEST_READER") else ["second_reader/test_real_server.py"]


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
