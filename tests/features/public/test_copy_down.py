"""Going back to paper."""

import pytest
from pypdf import PdfReader

from tests.play import Having


def lines(play, *fields):
    return [tuple(line[field] for field in fields) for line in play.show("deadlines")["deadlines"]]


def test_every_open_deadline_is_listed_by_the_watch_most_urgent_first(play):
    play.do("add Anna", "add Guy", "add Odile", "add Rupert", "add Pip race=pixie", "learn Anna Dodge 1m reaction")
    play.do("Guy 1la -4", "down Odile -2", "Rupert 5ra -1", "Pip 4b -3", "bind Guy by Anna takes 3m", "use Anna Dodge")
    play.do("timer Powder 9m", "timer Lunch 1h real", "timer Spent 1s", "place Odile by the ford", "wait 5s")
    assert lines(play, "watch", "who", "what", "note") == [
        ("13:57:00", "5 Pip", "DEATH DUE: rule on it", "since 13:57"),
        ("14:01:00", "1 Anna", "may use a Reaction", ""),
        ("14:02:00", "4 Rupert", "BLEEDS OUT: Quin right arm", ""),
        ("14:03:00", "2 Guy", "bound: Single left arm", "by Anna"),
        ("14:06:00", "2 Guy", "window shuts: Single left arm", "only if the treatment is broken off"),
        ("14:08:00", "3 Odile", "DIES unless given 1 HP", "by the ford"),
        ("14:09:00", "Timer", "Powder", ""),
        ("15:00:00", "Timer (real)", "Lunch", ""),
    ]


def test_a_past_halt_moves_the_watch_time_and_the_death_falls_then(play):
    play.do("add Guy", "down Guy", "wait 1m", "halt", "wait 4m", "go")
    assert lines(play, "kind", "watch")[0] == ("death", "14:14:00")
    assert play.do("wait 539s", "show Guy") and play.show("Guy") == Having(status="dying")
    assert play.do("wait 1s") and play.show("Guy") == Having(status="death-due")


def test_during_a_halt_it_gives_what_is_left_and_says_what_to_do(play):
    play.do("add Guy", "down Guy", "timer Lunch 20m real", "wait 1m", "halt", "wait 4m")
    assert lines(play, "watch", "left") == [(None, 540), ("14:20:00", 900)]
    text = play.do("copy-down")
    assert "HALTED since 14:01" in text and "+9:00  1 Guy: DIES" in text and "When play resumes, add it" in text


def test_it_says_what_a_treatment_under_way_will_do_for_the_dying(play):
    play.do("add Anna", "add Bruno", "add Guy", "add Odile", "down Guy", "Odile 3b 3ll")
    play.do("bind Guy by Anna takes 3m", "bind Odile by Bruno takes 3m")
    deaths = [line[1:] for line in lines(play, "kind", "who", "note") if line[0] == "death"]
    assert deaths == [
        ("3 Guy", "lives if the treatment is finished"),
        ("4 Odile", "shuts too: Triple body, Triple left leg"),
    ]


def test_a_timer_too_long_for_a_watch_gives_its_length(play):
    assert "+1y" in play.do("timer Exile 1y", "show deadlines")


def test_with_nothing_running_it_says_so(play):
    assert "nothing to copy" in play.do("add Guy", "show deadlines")


@pytest.mark.parametrize(("casualties", "one_page"), [(1, True), (120, True), (240, False)])
def test_it_prints_on_one_page_if_it_can_and_leaves_nobody_out(play, qapp, tmp_path, casualties, one_page):
    play.do(f'add "<b>Hussar" x{casualties}', "down *")
    answer = play.ask(f'print deadlines "{tmp_path / "list.pdf"}"')
    pages = PdfReader(tmp_path / "list.pdf").pages
    text = "".join(" ".join(page.extract_text() for page in pages).split())
    assert answer == {"deadlines": casualties, "pages": len(pages)}
    assert (len(pages) == 1) == one_page
    assert text.count("14:10:00") == text.count("<b>Hussar") == casualties
