import pickle
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QTextDocument

from gm_companion.features.chronicle.export import escaped
from gm_companion.language.request import Request


def exported(play, more=""):
    play.do(f"export chronicle out {more}")
    return Path("out.md").read_text("utf-8")


def story(text):
    return [line.removeprefix("- ") for line in text.splitlines() if line.startswith("- **")]


def test_it_tells_one_event_in_the_order_that_things_happened(play):
    play.do("add Guy player=Sam", "note before", "event start Midwinter with Guy", "wait 10m", "note the gates open")
    play.do("Guy 1b -4", "Guy 1la", "undo", "Guy 1ra", "wait 1m", "void e7", "Guy 1ll", "retime e9 @14:02", "event end")
    play.do("note after", "wait 5m", "Guy 1rl -7", "wait 1d", "event start Spring", "note later")
    text = exported(play, "of Midwinter")
    assert text.startswith("# Midwinter\n\nZenda, 1 May 2027, 14:00 to 14:11.\n\n## Present\n\n- Guy (played by Sam)\n")
    starts = [
        "**14:00** Midwinter begins",
        "**14:02** 1 Guy: Single left leg",
        "**14:06** 1 Guy: Single body",
        "**14:09** 1 Guy: Single right leg",
        "**14:10** Note: the gates open",
        "**14:10** ~~1 Guy: Single right arm",
        "**14:11** Midwinter has ended",
    ]
    lines = story(text)
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert [lines[n].rpartition("*(")[2] for n in (1, 2, 5)] == [
        "time corrected from 14:11 to 14:02)*",
        "reported at 14:10)*",
        "struck out)*",
    ]
    assert len(story(exported(play))) == 2


def test_striking_part_of_an_entry_or_undoing_a_strike_leaves_the_entry(play):
    play.do("add Guy", "event start", "Guy 1b 1la", "void e3.2", "void e3", "undo")
    lines = story(exported(play))
    assert ("~~" in lines[1], "Struck out e3.2" in lines[2], len(lines)) == (False, True, 3)


def test_it_is_the_same_once_the_facts_are_sealed(play):
    play.do("add Guard x320", "event start with *", "hit Guard* 1b", "void e3.2", "event end xp=1")
    before = exported(play)
    play.do("wait 2d", "advance 1w", "note sealed by now")
    play.reopen()
    assert play.session.campaign.seal
    assert not play.session.campaign.facts
    assert exported(play) == before


def test_it_says_when_the_history_is_missing(play):
    play.do("add Guy", "event start with Guy", "event end")
    play.close()
    shutil.rmtree(play.history)
    play.reopen()
    assert "doesn't reach back" in exported(play)


def test_a_worker_is_sent_only_the_event_s_lines(play):
    play.do("note SECRET", "wait 1m", "event start", "note told")
    job = play.session.preview(Request("export chronicle out.md")).effect
    sent = pickle.dumps(job.arguments)
    assert b"SECRET" not in sent
    assert job.work(*pickle.loads(sent)) == job.work(*job.arguments)
    assert not Path("out.md").exists()


@pytest.mark.parametrize(
    "text",
    [
        "<b>Rex</b> &amp; Co",
        "*bold* _it_ `code` ~~gone~~ \\n",
        "[link](http://example.org) ![x](y) www.example.org a@example.org",
        "# heading #",
        "1. first",
        "12) second",
        "- item",
        "+ item",
        "> quote | cell",
        "---",
    ],
)
def test_users_text_stays_text(qapp, text):
    document = QTextDocument()
    document.setMarkdown(f"- {escaped(text)}")
    assert document.toPlainText() == text
    assert "href" not in document.toHtml()
