"""Fudging Blades and Tarafore duels, played at the board."""

from random import Random

from PySide6.QtWidgets import QPushButton, QScrollArea

from gm_companion.ui.widgets.chart import Bars, Lines


def start(referee, game, first, second):
    tab = referee.open_tab("Duels")
    if tab.new.isEnabled():
        referee.click(tab.new)
    referee.click(referee.button(game, tab.setting_up))
    for side, names in enumerate((first, second)):
        for name in names:
            referee.click_row(tab.setting_up.lists[side], name)
    return tab


def roll(referee, board, *totals):
    for box, total in zip(board.dice, totals, strict=True):
        referee.choose(box, total)
    referee.click(board.roll)


def offered(side):
    return [each.text() for each in (side.strike, *side.choices) if each.isVisible()]


def behind(referee, side, title, choice):
    referee.click(referee.button(title, side))
    referee.pick(choice)


def test_a_fudging_blades_duel_by_clicks_alone(referee):
    referee.given("add Athos blades skill=great", "add Jussac blades skill=good armour=buffcoat")
    tab = start(referee, "Fudging Blades", ["Athos"], ["Jussac"])
    referee.click(tab.setting_up.start)
    board = tab.board("blades")
    athos, jussac = board.sides
    assert (referee.read(jussac.itemised), offered(athos), offered(jussac)) == ("Good +1, buffcoat -1", [], [])

    roll(referee, board, "+0", "+0")
    assert (board.tug.bonus, offered(athos)) == (2, ["Press 1 m: to +1"])
    assert offered(jussac) == ["Escape ▾"]
    referee.click(jussac.choices[0])
    choices = [action.text() for action in referee.popup.actions()]
    assert choices == ["Retreat 2 m: to +1", "Lose weapon: no bonus", "Drop prone: no bonus"]
    referee.popup.close()
    referee.return_to_window()

    roll(referee, board, "+2", "-2")
    assert offered(athos) == ["Strike: 4 damage, Hurt  F4", "Spend the bonus ▾"]
    assert [each for each in board.findChildren(QPushButton) if each.property("tone") == "primary"] == [athos.strike]
    referee.click(referee.button("Strike: 4 damage, Hurt", athos))
    assert referee.table(jussac.members) == [["Jussac", "Hurt"]]
    assert referee.read(jussac.itemised) == "Good +1, buffcoat -1, Hurt -1"
    assert jussac.track.accessibleDescription().startswith("Scratch 0 of 3, Hurt 1 of 1, Very Hurt 0 of 1")
    assert board.roll.property("tone") == "primary"

    behind(referee, jussac, "Escape", "Drop prone: unhurt")
    assert referee.table(jussac.members) == [["Jussac (prone)", ""]]

    roll(referee, board, "+4", "-3")
    referee.click(referee.button("Subdue: Hurt", athos))
    assert referee.read(tab.state) == "★ Athos wins"
    assert not board.roll.isEnabled()
    referee.click(tab.end)
    assert referee.table(jussac.members) == [["Jussac", "Hurt"]]
    assert board.log.toPlainText().count("Round ") == 3


def test_a_round_is_one_key_and_a_strike_two(referee):
    referee.given("add Hero blades skill=legendary", "add Oaf blades skill=terrible", "duel Hero vs Oaf")
    referee.body.controller.session.dice = Random(1)
    referee.press("F5")
    rolled = referee.reply
    assert rolled.count("[") == 2  # Both sides' faces.
    referee.press("Ctrl+Z", "Ctrl+Y")
    assert rolled.removeprefix("✔ ") in referee.page.board("blades").log.document().toRawText()
    referee.press("F5", "F4")
    assert referee.reply.startswith("▼ Recorded: Hero strikes Oaf")


def test_a_group_is_struck_where_the_gm_points_and_the_board_fits(referee):
    referee.given("add Porthos blades skill=superb", "add Guard x3 blades")
    tab = start(referee, "Fudging Blades", ["Porthos"], ["Guard 1", "Guard 2", "Guard 3"])
    referee.click(tab.setting_up.start)
    porthos, guards = tab.board("blades").sides
    roll(referee, tab.board("blades"), "+4", "-4")
    assert offered(porthos)[1:] == ["Spend the bonus ▾", "Subdue: Hurt"]
    for each in tab.findChildren(QPushButton):
        assert not each.isVisible() or each.fontMetrics().horizontalAdvance(each.text()) < each.width(), each.text()
    assert not any(area.verticalScrollBar().isVisible() for area in tab.findChildren(QScrollArea))
    referee.click_row(guards.members, "Guard 2")
    referee.press("F4")
    assert referee.column(guards.members, 0) == ["Guard 1", "Guard 2 (out)", "Guard 3"]
    assert referee.read(guards.itemised) == "Fair +0, numbers +1"


def test_the_odds_arrive_from_the_worker_with_their_charts(referee, qtbot):
    referee.given("add A blades", "add B blades", "duel A vs B", "roll 4 0")
    odds = referee.page.board("blades").odds
    assert isinstance(odds.next_round.shown, Bars)
    qtbot.waitUntil(lambda: "exact" in odds.words.whole, timeout=60_000)
    assert odds.words.whole.startswith("A 80.0%, B 20.0% (exact") and "A should keep the bonus" in odds.words.whole
    referee.click(referee.button("Over the duel"))
    qtbot.waitUntil(lambda: isinstance(odds.course.shown, Lines), timeout=60_000)
    assert [round(chance, 4) for chance in odds.course.shown.series["A"]] == [0.5, 0.8003]
    referee.click(referee.button("What if"))
    qtbot.waitUntil(lambda: isinstance(odds.what_if.shown, Lines), timeout=60_000)
    assert [round(chance, 4) for chance in odds.what_if.shown.series["none"][3:5]] == [0.5, 0.0569]


def test_a_tarafore_conflict_by_clicks_alone(referee):
    referee.given("add Rick stunts gear=1", "add Elf stunts", "trait Rick,Elf Fighter 4")
    referee.given("trait Rick Strong 5", "trait Elf Silver 2")
    tab = start(referee, "Tarafore", ["Rick"], ["Elf"])
    referee.click(tab.setting_up.start)
    board = tab.board("stunts")
    rick, elf = board.sides
    before = board.chart.shown.chances
    referee.click(referee.button("Stunt +2", rick))
    assert board.log.toPlainText().endswith("Rick stunts with Strong (+2).")
    referee.click(rick.exploit)
    assert "Each round a character may use one of their own" in rick.why_not.whole
    assert referee.read(rick.itemised) == "Fighter 4, gear +1, Strong +2"
    assert board.chart.shown.chances[0] > before[0]
    referee.choose(board.dice, "-2")
    referee.click(board.roll)
    assert (referee.row(rick.traits, "Strong")[2], referee.read(elf.wounds)) == ("spent", "Wound")

    referee.click(board.add_terrain)
    referee.click(referee.dialog.confirm)
    referee.return_to_window()
    referee.double_click_row(rick.traits, "Low sun")
    behind(referee, rick, "Exploit", "Silver: +1")
    assert referee.read(rick.itemised) == "Fighter 4, gear +1, Low sun +1, exploiting Silver +1"
    referee.choose(board.dice, "+0")
    referee.click(board.roll)
    assert referee.read(tab.state) == "★ Rick wins"


def test_duels_of_all_three_games_run_at_once_follow_the_initiative_and_outlast_a_restart(referee):
    referee.given("add A blades", "add B blades", "add C stunts", "add D stunts", "add E", "add F")
    referee.given("duel A vs B", "roll 1 0", "duel C vs D on Fighter", "duel E vs F")
    tab = referee.page
    referee.fill(tab.initiative.score, "9")
    referee.click(tab.seat)
    referee.choose(tab.which, "A vs B")
    referee.fill(tab.initiative.score, "5")
    referee.click(tab.seat)
    referee.restart()
    tab = referee.open_tab("Duels")
    assert [tab.which.itemText(n) for n in range(tab.which.count())] == ["A vs B", "C vs D", "E vs F"]
    assert tab.board("blades").tug.bonus == 1
    assert referee.column(tab.initiative.table, 2) == ["E vs F", "A vs B"]
    referee.press("F6", "F6")
    assert tab.which.currentText() == "E vs F" and tab.board("lace").isVisible()


def from_the_menu(referee, side, text):
    """Choose from a side's More menu, and confirm the form if it opens one."""
    side.menu.popup(side.more.mapToGlobal(side.more.rect().bottomLeft()))
    action = next(each for each in side.menu.actions() if each.text().startswith(text))
    assert action.isEnabled(), text
    referee.click(side.menu, side.menu.actionGeometry(action).center())
    if referee.dialog:
        referee.click(referee.dialog.confirm)
    referee.return_to_window()


def test_the_less_usual_moves_by_clicks(referee):
    referee.given("add Hero blades skill=legendary", "add Guard x2 blades fudge-points=2 acrobatics=legendary")
    referee.given("duel Hero vs 2")
    board = referee.page.board("blades")
    hero, guards = board.sides
    roll(referee, board, "+0", "+0")
    behind(referee, guards, "Escape", "Retreat 2 m: to +3")
    behind(referee, guards, "Escape", "Fudge point: no bonus")
    assert (board.tug.bonus, referee.read(guards.gear)) == (0, "rapier, 1 Fudge point")

    roll(referee, board, "+4", "-4")
    referee.choose(board.dice[0], "+0")
    referee.choose(board.dice[1], "+0")
    behind(referee, hero, "Spend", "Disarm")
    assert referee.read(guards.gear).startswith("rapier dropped")
    from_the_menu(referee, guards, "Evade with Acrobatics")
    roll(referee, board, "+0", "+1")
    referee.click(referee.button("Grab weapon", guards))
    assert referee.read(guards.gear).startswith("rapier")

    from_the_menu(referee, guards, "Someone joins")
    roll(referee, board, "+4", "-2")
    behind(referee, hero, "Spend", "Split: 3+3")
    assert referee.table(guards.members) == [["Guard 1", "Hurt"], ["Guard 2", "Hurt"]]
    behind(referee, guards, "Escape", "Shrug to Scratch")
    referee.click_row(guards.members, "Guard 2")
    behind(referee, guards, "Escape", "Lose weapon: unhurt")
    assert referee.table(guards.members) == [["Guard 1", "Scratch"], ["Guard 2", ""]]


def test_the_forms_of_the_menu_take_what_is_typed_into_each_box(referee):
    referee.given("add Hero blades skill=superb", "add Guard x2 blades", "duel Hero vs Guard*", "roll 4 -2")
    hero, guards = referee.page.board("blades").sides

    def confirm(side, text, *typed):
        side.menu.popup(side.more.mapToGlobal(side.more.rect().bottomLeft()))
        action = next(each for each in side.menu.actions() if each.text().startswith(text))
        referee.click(side.menu, side.menu.actionGeometry(action).center())
        for field, value in zip(referee.dialog.fields, typed, strict=True):
            field.setEditText(value)
        referee.click(referee.dialog.confirm)
        referee.return_to_window()
        return referee.body.controller.session.history.shown[-1].words

    assert confirm(hero, "Split the damage", "5", "1") == "strike 2,3 shares=5,1"
    shot = confirm(hero, "Shoot", "Hero", "Guard 2", "point blank", "plain", "moving", "1", "", "+ + + +")
    assert shot == "shoot 1 at 3 point-blank moving damage=1 ? ++++"
    assert confirm(guards, "Ambush", "2", "Hero", "superb", "-4") == "ambush 2 at 1 superb -4"
