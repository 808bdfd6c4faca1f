import pytest

from tests.second_reader.builders import reading
from tests.second_reader.server import FakeEndpoint
from tests.usecases.conftest import desk, first

__all__ = ["desk", "first"]


@pytest.fixture
def server():
    with FakeEndpoint(reading()) as running:
        yield running
