from tests.ui.tabs.atlas.charts import own, settle, world_with


def test_every_own_place_has_a_symbol_at_all_europe(qtbot, chart):
    places = [own(f"Mill {n}", "site", position=(13.5 + n, 50.0)) for n in range(6)]
    chart.show_world(world_with(*places))
    settle(qtbot, chart)
    canvas = chart.canvas
    bare = {mark.entry.id: at for mark, at in canvas.unlettered()}
    assert bare and {each.id for each in places} <= bare.keys() | {each.mark.entry.id for each in canvas.drawn}
    assert all(canvas.entry_at(at - canvas.in_view().topLeft()).id == id_ for id_, at in bare.items())


def test_a_pin_shows_before_it_is_saved(qtbot, referee):
    tab = referee.open_tab("World").gazetteer
    referee.choose(tab.toolbar.add, "a place")
    qtbot.waitUntil(lambda: tab.panes.map.canvas is not None and tab.panes.map.canvas.picking, timeout=60_000)
    referee.click(tab.panes.map.canvas.viewport())
    assert tab.panes.map.canvas.pending is not None
    referee.click(tab.panel.editor.discard)
    assert tab.panes.map.canvas.pending is None
