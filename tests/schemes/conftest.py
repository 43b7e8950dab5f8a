import pytest

from grader.engine.rubric import Question, Reference


@pytest.fixture(scope="session")
def read(engine):
    def read(scheme, points, question="Explain why."):
        return engine.decompose(Question("q", question, (Reference(scheme),), points)).references[0]

    return read
