"""What happened and when, and mending it."""


def test_it_lists_when_each_thing_was_entered_and_happened(referee):
    referee.given("add Odile")
    referee.wait(30)
    referee.given("1 1b -4", "timer Fuse 3m", "undo")
    chronicle = referee.open_tab("Chronicle")
    undo, timer, hit, _ = referee.table(chronicle.table)
    assert hit[:3] == ["e2", "14:00:30", "13:56:30"] and "Single body" in hit[3]
    assert timer[3].startswith("(undone)") and undo[3].startswith("Undid e3")
    referee.fill(chronicle.search, "single")
    assert referee.table(chronicle.table) == [hit]


def test_an_entry_is_retimed_and_another_struck_out(referee):
    referee.given("add Odile", "1 1b", "1 2la")
    chronicle = referee.open_tab("Chronicle")
    referee.click_row(chronicle.table, "Double left arm")
    referee.click(chronicle.retime)
    referee.type("13:57")
    referee.press("Return")
    referee.return_to_window()
    referee.click_row(chronicle.table, "Single body")
    referee.click(chronicle.void)
    assert referee.row(referee.open_tab("Field").table, "Odile")[2:] == ["3/5", "standing", "2LA 7:00"]
