import subprocess
import sys
import time

import pytest

from gm_companion.ui.system.worker import Worker

CAST = ("add Anna drive=1", 'learn Anna "Bind Wounds" 3m', "learn Anna Cauterise 30s", "add Guy", "add Odile")


class Questions(list):
    """In place of the worker process: a test says when the answers come."""

    def answer(self):
        while self:
            function, arguments, then = self.pop(0)
            then(function(*arguments))


@pytest.fixture
def asked(monkeypatch):
    questions = Questions()
    monkeypatch.setattr(Worker, "ask", lambda _, topic, work, *given, then, **__: questions.append((work, given, then)))
    return questions


def strip(referee):
    step = referee.page.plan.next_step
    return [referee.read(line) for line in (step.errand, step.verdict)]


def opened(referee, asked, *lines):
    referee.given(*CAST, *lines)
    asked.answer()
    referee.wait(0)
    referee.click(referee.button("Plan"))
    return referee.page.plan.whole


def test_a_click_starts_the_next_step_that_the_worker_found(referee, qtbot):
    referee.given(*CAST, "down Guy -1", "hit Odile 5ra -160s", 'place Odile "<b>ford"')
    qtbot.waitUntil(lambda: referee.page.plan.follower.fresh, timeout=60_000)
    assert strip(referee) == [
        "Anna (1) → Odile (3): cauterise, push · <b>ford",
        "0:10 spare. Saves both, for 1 Drive.",
    ]
    referee.click(referee.button("Start F12"))
    assert "Anna cauterises the Quin right arm, pushing" in referee.reply
    qtbot.waitUntil(lambda: referee.page.plan.follower.fresh, timeout=60_000)
    assert strip(referee)[0] == "In 0:10, Anna (1) → Guy (2): bind"
    assert not referee.page.plan.next_step.start.isVisible()


def test_it_asks_only_when_something_that_it_rests_on_has_changed(referee, asked):
    referee.given(*CAST, "hit Guy 1la")
    assert not asked
    referee.given("down Guy")
    assert strip(referee)[0] == "Working out the plan…"
    asked.answer()
    referee.given("timer 5m", "hit Odile 1la")
    referee.wait(60)
    assert not asked
    assert strip(referee) == ["Anna (1) → Guy (2): bind", "6:00 spare. Saves Guy (2), for no Drive."]
    referee.open_tab("Money")
    referee.given("down Odile")
    referee.wait(1)
    assert not asked
    referee.open_tab("Field")
    assert len(asked) == 1
    referee.given("spare Guy", "spare Odile")
    asked.answer()
    assert not referee.page.plan.next_step.isVisible()


def test_it_looks_again_while_one_medic_waits_and_another_is_coming_free(referee, asked):
    referee.given(*CAST, "add Bruno", 'learn Bruno "Bind Wounds" 1m', "learn Bruno Pray 3m", "use Bruno Pray")
    referee.given("down Guy")
    asked.answer()
    assert strip(referee)[0] == "Anna (1) → Guy (2): bind"
    referee.wait(150)
    asked.answer()
    assert strip(referee)[0] == "In 0:30, Bruno (4) → Guy (2): bind"


def test_a_medic_who_checks_out_is_sent_no_more_and_the_strip_says_why(referee, asked):
    referee.given(*CAST, "event start with *", "down Guy", "checkout Anna")
    referee.open_tab("Field")
    asked.answer()
    assert strip(referee) == ["Not sent: Anna (1) is checked out.", "Lost: Guy (2)."]


def test_a_step_that_play_has_overtaken_is_never_started(referee, asked):
    referee.given(*CAST, "down Guy -6")
    asked.answer()
    referee.wait(61)
    referee.page.answer("next step")
    assert not referee.body.controller.present.condition("anna").task
    asked.answer()
    assert strip(referee) == ["Anna (1) → Guy (2): bind, push", "1:59 spare. Saves Guy (2), for 1 Drive."]
    referee.press("F12")
    assert "pushing, done in 1:00" in referee.reply


def test_several_medics_are_set_going_without_waiting_for_a_new_plan(referee, asked):
    referee.given(*CAST, "add Bruno", 'learn Bruno "Bind Wounds" 3m', "down Guy,Odile")
    asked.answer()
    referee.press("F12", "F12", "F12")
    assert [bool(referee.body.controller.present.condition(who).task) for who in ("anna", "bruno")] == [True, True]
    assert "binds" in referee.reply
    assert strip(referee)[0] == "Nothing more to start."


def test_putting_someone_first_shows_the_cost(referee, asked):
    whole = opened(referee, asked, "spend Anna drive", "add Grum", "down Guy,Odile -3", "hit Grum 3b 3la -3")
    referee.click_row(whole.lost, "Grum (4): could be saved, but not along with the rest")
    referee.click(referee.button("Put first"))
    asked.answer()
    assert referee.read(whole.cost) == "Putting Grum (4) first loses Guy (2) and Odile (3); saves Grum (4)."
    assert "★ Grum (4)" in referee.table(whole.table)[0][1]
    referee.click(referee.button("Nobody first"))
    asked.answer()
    assert strip(referee)[1].endswith("Lost: Grum (4).")


def test_a_tie_and_a_medics_own_choice_are_a_click_away(referee, asked):
    whole = opened(referee, asked, "hit Anna 2b", "down Guy -5", "tie Odile Home 3", "down Odile -570s")
    referee.click_row(whole.lost, "burning Home from 3 to 2 would do it")
    referee.click(referee.button("Burn Tie"))
    asked.answer()
    referee.click_row(whole.lost, "Anna (1) spends 1 Drive to get up")
    referee.click(referee.button("Resist"))
    asked.answer()
    assert strip(referee)[1].endswith("Saves Guy (2), for no Drive.")
    referee.click_row(whole.table, "Guy (2)")
    referee.click(referee.button("Start this"))
    assert "Anna binds" in referee.reply


def test_the_walk_is_set_in_the_window_and_charted(referee, asked, qtbot):
    whole = opened(referee, asked, "down Guy -2", "down Odile")
    referee.click(referee.button("Medics and walks…"))
    settings = referee.dialog
    referee.choose(settings.walk, "30s")
    asked.answer()
    assert [span[1:4] for span in whole.chart.shown.spans] == [(0, 3, "Guy (2)"), (3.5, 6.5, "Odile (3)")]
    assert [mark[1:3] for mark in whole.chart.shown.marks] == [(8, "#2"), (10, "#3")]
    qtbot.waitUntil(lambda: bool(whole.chart.plot and whole.chart.plot.widget.isVisible()), timeout=60_000)
    referee.fill(settings.walk, "soon")
    referee.press("Return")
    assert "is not a duration" in referee.read(settings.problem)
    assert settings.walk.lineEdit().selectedText() == settings.walk.value != "30s"
    settings.walk.choose("30s")
    referee.click(referee.button("Close", settings))
    referee.return_to_window()
    referee.enter("plan")
    referee.press("Shift+F12")
    assert referee.page.table.isVisible() and referee.page.patient.isVisible()


def test_a_walk_between_scenes_and_a_medics_availability_are_set_in_the_window(referee, asked):
    opened(referee, asked, "scene Gate Anna", "scene Ford Odile", "down Odile")
    referee.click(referee.button("Medics and walks…"))
    settings = referee.dialog
    referee.click_row(settings.walks, "Between Gate and Ford")
    referee.choose(settings.walk, "1m30s")
    asked.answer()
    assert strip(referee)[0] == "Anna (1) → Odile (3): walk 1:30, then bind · Ford"
    referee.click_row(settings.medics, "Anna")
    asked.answer()
    assert strip(referee) == ["Not sent: Anna (1) is unavailable.", "Lost: Odile (3)."]


def test_a_medic_in_another_scene_is_sent_and_then_started(referee, asked):
    referee.given(*CAST, "scene Gate Anna", "scene Ford Odile", "plan walk 90s between Gate Ford", "down Odile")
    asked.answer()
    referee.wait(30)
    assert strip(referee)[1].startswith("5:00 spare.")
    referee.click(referee.button("Send F12"))
    asked.answer()
    referee.wait(10)
    assert strip(referee)[0] == "In 1:20, Anna (1) → Odile (3): bind · Ford"
    referee.press("F12")
    assert "Anna binds" in referee.reply


def test_the_dying_of_a_halted_scene_stay_in_sight_and_are_planned_for_once_it_resumes(referee, asked):
    whole = opened(referee, asked, "scene Ford Odile", "down Odile -1", "halt Ford")
    assert strip(referee) == ["Nothing more to start.", "Halted, so not planned for: Odile (3)."]
    assert "Odile (3): Ford is halted" in referee.table(whole.lost)[0][1]
    referee.given("go Ford")
    asked.answer()
    assert strip(referee)[0] == "Anna (1) → Odile (3): bind · Ford"


def test_an_affliction_that_first_aid_cannot_outrun_is_dispelled_from_its_row(referee, asked):
    whole = opened(referee, asked, "down Guy", "afflict Guy Venom after 1m every 1m harm=1")
    referee.click_row(whole.lost, "Venom will do too much harm")
    referee.click(referee.button("Dispel"))
    asked.answer()
    assert strip(referee)[1].endswith("Saves Guy (2), for no Drive.")


def test_an_extra_is_put_first_from_their_row(referee, asked):
    whole = opened(referee, asked, "add Ruffian x2 hp=2", "down Ruffian*", "down Guy")
    referee.click_row(whole.table, "Ruffian 2 (5)")
    referee.click(referee.button("Put first"))
    asked.answer()
    assert strip(referee)[0] == "Anna (1) → ★ Ruffian 2 (5): bind"


def test_the_plan_loads_no_plot_into_the_window_until_it_must():
    modules = "gm_companion.ui.tabs.field.plan.panel, gm_companion.ui.tabs.field.plan.whole"
    heavy = {"pyqtgraph", "numpy"}
    code = f"import sys, {modules}; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_extras_come_after_the_players_in_the_next_step_and_among_those_not_saved(referee, asked):
    extras = ("add Thug x12 hp=2", "down Thug* -6", "add Bob", 'learn Bob "Bind Wounds" 3m', "set Anna drive=0")
    whole = opened(referee, asked, *extras, "down Guy")
    assert "→ Thug" in referee.table(whole.table)[0][1]
    assert strip(referee)[0].startswith(("Anna (1) → Guy (2): bind", "Bob (16) → Guy (2): bind"))
    assert "Lost" not in strip(referee)[1]
    referee.click(referee.button("Start F12"))
    assert referee.reply.count("Guy") == 1
    referee.given("hit Odile 4b 4la")
    asked.answer()
    assert "Lost: Odile (3) and" in strip(referee)[1]
    assert next(text for text in referee.column(whole.lost, 1) if ":" in text).startswith("Odile (3)")


def test_long_names_give_way_to_the_treatment_and_the_place(referee, asked):
    referee.window.set_text_size(150)
    referee.given(*CAST, 'set 1 name="Anna de la Tour-d\'Auvergne"', 'set 3 name="Odile de Saint-Germain-des-Prés"')
    referee.given("hit 3 5ra -160s", "place 3 ford")
    asked.answer()
    assert referee.page.plan.next_step.errand.text().endswith(": cauterise, push · ford")


def test_the_plan_does_not_wait_for_other_slow_sums(referee, qtbot):
    referee.body.controller.worker.ask("encounter", time.sleep, 600, then=print)
    referee.given(*CAST, "down Guy")
    qtbot.waitUntil(lambda: referee.page.plan.follower.fresh, timeout=60_000)
    assert "Guy" in strip(referee)[0]
