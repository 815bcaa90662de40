import pytest

from predictor import Predictor
from predictor.neural.catalog import DEFAULT_NEURAL
from predictor.neural.install import prepare


@pytest.fixture(scope="session")
def prepared():
    """The real model. The first run downloads it into the cache folder."""
    return prepare(DEFAULT_NEURAL, lambda _: None)


@pytest.fixture(scope="session")
def neural(prepared):
    return Predictor(personal=False).with_neural()
