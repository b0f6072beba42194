from unittest.mock import patch

from tests.ui.referee import settle


def test_home_and_end_go_to_the_first_and_last_rows(referee):
    referee.given("add Guard x40")
    referee.click(referee.page.everyone)
    referee.page.table.setFocus()
    referee.press("End")
    assert referee.body.controller.person.number == 40
    referee.press("Home")
    assert referee.body.controller.person.number == 1


def test_repainting_only_the_changed_cells_leaves_nothing_stale(referee):
    referee.given("add Guard x5", "1 1la", "2 2b", "down 3")
    for change in (lambda: referee.wait(61), lambda: referee.given("down 5"), lambda: referee.given("remove 2")):
        before = referee.pixels(referee.page.table)
        change()
        assert referee.pixels(referee.page.table) != before
        for table in (referee.page.table, referee.body.rail.rows):
            as_left = referee.pixels(table)
            table.viewport().repaint()
            assert referee.pixels(table) == as_left


def test_headings_and_pinned_rows_leave_nothing_stale(referee):
    referee.given("add Guard x40", "scene Ford 1,2,3", "scene Gate 4", "down 1", "2 1la")
    table = referee.page.table
    referee.click(referee.page.everyone)
    for scrolled, line in ((0, "halt Ford"), (0, "go Ford"), (2, "halt Gate"), (9, "down 5")):
        table.verticalScrollBar().setValue(scrolled)
        referee.given(line)
        before = referee.pixels(table)
        referee.wait(2)
        as_left = referee.pixels(table)
        assert as_left != before
        table.viewport().repaint()
        assert referee.pixels(table) == as_left


def test_a_row_that_comes_or_goes_out_of_sight_repaints_only_the_scroll_bar(referee):
    referee.given("add Guard x60", f"hit {','.join(map(str, range(1, 51)))} 1la")
    table = referee.page.table
    referee.wait(5)
    bar = table.verticalScrollBar()
    for line, grows in (("60 1la place=ford", 1), ("remove 60", -1)):
        end = bar.maximum()
        with patch.object(table.delegate, "paint", wraps=table.delegate.paint) as paint:
            referee.body.controller.run(line, select=False)
            settle()
        assert (paint.call_count, bar.maximum()) == (0, end + grows)


def test_a_long_list_that_grows_or_shrinks_leaves_nothing_stale(referee):
    referee.given("add Guard x70", f"hit {','.join(map(str, range(1, 51)))} 1la")
    table = referee.page.table
    for scrolled, line in ((0, "60 1la -2"), (5, "remove 8"), (99, "remove 9,10"), (99, "61 1la"), (3, "down 62")):
        table.verticalScrollBar().setValue(scrolled)
        settle()
        referee.given(line)
        for each in (table, referee.body.rail.rows):
            as_left = referee.pixels(each)
            each.doItemsLayout()
            settle()
            assert referee.pixels(each) == as_left, line
