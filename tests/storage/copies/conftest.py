import pytest

from gm_companion.campaign import sealing
from tests.storage.copies.laptops import Laptop


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


@pytest.fixture
def a(tmp_path):
    with Laptop(tmp_path / "a") as laptop:
        yield laptop


@pytest.fixture
def b(tmp_path, a):
    with Laptop(tmp_path / "b", a.clock) as laptop:
        yield laptop


@pytest.fixture
def eager_sealing(monkeypatch):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
