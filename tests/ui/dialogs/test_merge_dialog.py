"""Merging an unknown casualty from the Cast tab."""


def open_form(referee):
    referee.given("add Odile number=17", "add Guy", "provisional 90 3b")
    cast = referee.open_tab("Cast")
    referee.click_row(cast.table, "No. 90")
    referee.right_click_row(cast.table, "No. 90", "Merge")
    return cast, referee.dialog


def test_by_mouse(referee):
    cast, form = open_form(referee)
    referee.choose(form.fields[0], "17 Odile")
    referee.click(form.confirm)
    assert referee.column(cast.table, 1) == ["Odile", "Guy"]
    assert "17 Odile: No. 90 merged in → 2 HP" in referee.reply


def test_by_keys_and_nobody_is_merged_until_someone_is_named(referee):
    cast, form = open_form(referee)
    referee.press("Return")
    assert len(referee.column(cast.table, 1)) == 3
    referee.fill(form.fields[0], "guy")
    referee.press("Return")
    assert "18 Guy: No. 90 merged in" in referee.reply
