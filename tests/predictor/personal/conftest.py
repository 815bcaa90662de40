import pytest

from predictor import Predictor


@pytest.fixture
def predictor():
    return Predictor()


@pytest.fixture
def stored(home):
    """Every byte that is on disk, in lower case."""
    return lambda: b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()
