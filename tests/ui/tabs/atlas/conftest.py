import pytest

from gm_companion.ui.tabs.atlas.map_view import MapView
from gm_companion.ui.tabs.atlas.timeline_view import TimelineView
from gm_companion.ui.theme.style import DAY, apply_theme
from gm_companion.world.gazetteer import load_gazetteer
from tests.ui.tabs.atlas.charts import settle


@pytest.fixture
def themed(qapp):
    apply_theme(qapp, DAY)
    yield
    apply_theme(qapp, DAY)


def _shown(qtbot, view):
    qtbot.addWidget(view)
    view.resize(760, 520)
    view.show_world(load_gazetteer())
    view.show()
    settle(qtbot, view)
    return view


@pytest.fixture
def chart(qtbot, themed):
    return _shown(qtbot, MapView())


@pytest.fixture
def timeline(qtbot, themed):
    view = TimelineView()
    view.set_present_year(2375)
    return _shown(qtbot, view)
