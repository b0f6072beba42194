import pytest


@pytest.fixture(autouse=True)
def cast(play):
    play.do("add Odile", "add Guy", "add Anna", "add Bo", "wait 10m")
