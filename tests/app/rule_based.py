"""The usual question, graded by rules alone, for tests that must not depend on the language model."""

from tests import examples

MUSCLES = examples.MUSCLES | {"mechanism": "majority"}
