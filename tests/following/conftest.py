import pytest
from diary import Diary


@pytest.fixture
def diary():
    return Diary()
