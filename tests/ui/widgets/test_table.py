def test_home_and_end_go_to_the_first_and_last_rows(referee):
    referee.given("add Guard x40")
    referee.page.table.setFocus()
    referee.press("End")
    assert referee.view.controller.person.number == 40
    referee.press("Home")
    assert referee.view.controller.person.number == 1
