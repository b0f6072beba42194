import gc

import pytest

from gm_companion.campaign.records import Title
from gm_companion.storage.store import create_campaign
from gm_companion.ui.theme.style import DAY, apply_theme, colours, px
from tests.ui.referee import Referee


@pytest.fixture
def referee(qtbot, tmp_path):
    """At a new campaign, at 14:00."""
    path = tmp_path / "zenda.toml"
    create_campaign(path, Title("Zenda"))
    referee = Referee(path)
    yield referee
    referee.quit()


@pytest.fixture
def newcomer(qtbot):
    """At the very first launch."""
    referee = Referee(None)
    yield referee
    referee.quit()


@pytest.fixture(autouse=True, scope="module")
def no_widgets_left_as_garbage():
    """Or a later test's thread might collect them."""
    yield
    gc.collect()


@pytest.fixture(autouse=True)
def usual_looks(qapp):
    """The theme and the size of text belong to the application, which outlives each test."""
    yield
    if px(100) != 100 or colours() is not DAY:
        apply_theme(qapp, DAY)
