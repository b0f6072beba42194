import shutil
from pathlib import Path

import pytest

from gm_companion.language.request import Request
from gm_companion.session.computer.preferences import home
from gm_companion.session.script import reply_to
from tests.features.rosters.files import csv_file
from tests.play import Play

FORM = """Timestamp,Your name,Character name,Any allergies?,Do you carry an inhaler?,Emergency contact,Shoe size
1/5/2027,Priya Shah,Odile,Hazelnuts,Yes,Ravi 07700 900123,38
1/5/2027,Bob Jones,Guy,none,No,n/a,44
1/5/2027,Kit Crew,,Wasps,,,41
"""


@pytest.fixture
def cast(play):
    play.do('add Odile number=17 player="Priya Shah"', "add Guy number=7")
    return play


def notes(play, who=""):
    return [note["note"] for note in play.show(f"safety {who}")["notes"]]


def files_holding(folder, text):
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes())


def test_a_note_is_the_players_whichever_character_they_play(cast):
    cast.do("safety 17 Asthma", "safety Priya Shah Ring Ravi", 'add Guard npc=yes player="priya shah"')
    cast.reopen()
    assert notes(cast, "Guard") == notes(cast, "Odile") == ["Asthma\nRing Ravi"]
    assert notes(cast, "Guy") == []


def test_correcting_a_players_name_hides_no_note(cast):
    cast.do("safety 17 Asthma", "safety Guy Wasps", 'set 17 player="Priya Shaw"', 'set Guy player="Bob Jones"')
    assert cast.show("safety 17")["notes"] == [
        {"player": "Priya Shah", "characters": "played Odile (17)", "note": "Asthma"}
    ]
    assert notes(cast, "Guy") == ["Wasps"]


def test_a_note_does_not_stay_with_a_character_that_its_player_has_left_for_another(cast):
    cast.do("safety 17 Asthma", 'set 17 player="Bob Jones"', 'set Guy player="Priya Shah"')
    assert (notes(cast, "17"), notes(cast, "Guy")) == ([], ["Asthma"])


def test_a_player_with_another_characters_name_is_not_guessed(cast):
    cast.do("add Lothar player=Guy")
    assert "number" in cast.refused("safety Guy Asthma").message


def test_a_note_is_in_one_file_and_erasing_it_leaves_none(cast, tmp_path):
    cast.do("event start", "safety 17 Hazelnuts", "17 3b", "backup", f"copy {tmp_path}/copy.toml")
    cast.do(f"export roster {tmp_path}/cast.csv", f"export chronicle {tmp_path}/log.html")
    cast.reopen()
    assert files_holding(tmp_path, "Hazelnuts") == ["safety notes.json"]
    for query in ("show 17", "show cast", "show public", "show history", "why 17", "find Hazelnuts", "show deadlines"):
        assert "Hazelnuts" not in str(cast.ask(query)).replace("'query': 'Hazelnuts'", "")
    cast.do("safety erase 17")
    assert files_holding(tmp_path, "Hazelnuts") == []


def test_erasing_takes_the_exports_that_were_put_by(cast, tmp_path):
    cast.do("safety 17 Hazelnuts", "safety Guy Wasps", *[f"export safety {tmp_path}/notes.csv"] * 2)
    assert len(files_holding(cast.history, "Hazelnuts")) == 2
    cast.do("safety erase Odile")
    assert files_holding(cast.history, "Hazelnuts") == []
    assert notes(cast) == ["Wasps"]


def test_undo_passes_a_note_by(cast):
    cast.do("17 3b", "safety 17 Asthma", "undo")
    assert (cast.show("17")["hp"], notes(cast)) == (5, ["Asthma"])


def test_a_form_gives_notes_for_players_and_crew_and_none_reaches_the_journal(play):
    file = csv_file(FORM)
    assert "Hazelnuts" not in play.do(f"import {file} preview")
    assert notes(play) == []
    assert "2 safety notes" in play.do(f"import {file}")
    assert notes(play) == [
        "Any allergies: Wasps",
        "Any allergies: Hazelnuts\nDo you carry an inhaler: Yes\nEmergency contact: Ravi 07700 900123",
    ]
    play.reopen()
    assert files_holding(play.history, "Hazelnuts") == ["safety notes.json"]
    assert "Hazelnuts" not in play.path.read_text()


def test_a_later_roster_replaces_its_own_answers_and_nothing_else(play):
    play.do(f"import {csv_file(FORM)}", "safety Odile Pen in her left boot")
    assert "safety note" not in play.do("import cast.csv")
    later = "Character,Player,Any allergies?\nOdile,Priya Shah,All nuts\n"
    play.do(f"import {csv_file(later, 'later.csv')}")
    lines = notes(play, "Odile")[0].splitlines()
    assert lines[1:] == ["Emergency contact: Ravi 07700 900123", "Pen in her left boot", "Any allergies: All nuts"]


def test_columns_can_be_left_out_or_chosen(play):
    play.do(f'import {csv_file(FORM)} D=ignore E=ignore F=ignore "Shoe size"=safety')
    assert notes(play, "Guy") == ["Shoe size: 44"]


def test_another_laptop_is_told_that_the_notes_stayed_behind_and_can_import_them(cast, tmp_path):
    cast.do("safety 17 Asthma", "safety 17 Ring Ravi", "safety Guy Wasps", f"export safety {tmp_path}/notes.xlsx")
    cast.reopen()
    tent = tmp_path / "tent"
    tent.mkdir()
    shutil.copy(cast.path, tent)
    with Play(tent) as other:
        assert any("not on this laptop" in notice for notice in other.session.notices())
        other.do(f"import {tmp_path}/notes.xlsx")
        assert other.show("safety") == cast.show("safety")


def test_notes_go_along_to_another_file(cast, tmp_path):
    cast.do("safety 17 Asthma", f"save as {tmp_path}/elsewhere.toml")
    assert "Asthma" in Path(tmp_path / "elsewhere.history/safety notes.json").read_text()


def test_a_damaged_file_is_named_and_left_alone_until_all_are_erased(cast):
    cast.do("safety 17 Asthma")
    file = cast.history / "safety notes.json"
    file.write_text("[{")
    cast.reopen()
    assert "can't be read" in cast.show("safety")["trouble"]
    assert "left alone" in cast.refused("safety Guy Wasps").message
    assert file.read_text() == "[{"
    cast.do("safety erase all", "safety Guy Wasps")
    assert notes(cast) == ["Wasps"]


def test_a_note_has_a_limit(cast):
    assert "4,000" in cast.refused(f"safety 17 {'x' * 4001}").message


@pytest.mark.parametrize("command", ["safety 17 Hazelnuts", "overrule Safety rewrite 17 Hazelnuts"])
def test_a_cue_cannot_hold_a_note(cast, command):
    assert "safety note" in cast.refused(f'cue Tea command="{command}"').message


@pytest.mark.parametrize(
    "line",
    [
        "safety 99 Hazelnuts",
        "17 3b; safety 17 Hazelnuts",
        "set 17 safety=Hazelnuts",
        "Priya Shah safety: Hazelnuts",
        'cue Tea command="safety 17 Hazelnuts"',
    ],
)
def test_a_refused_line_leaves_its_note_in_no_file(cast, tmp_path, line):
    refusal = cast.refused(line)
    cast.session.tray.keep(Request(line), refusal.message, cast.clock.wall())
    assert (cast.history / "tray.jsonl").exists()
    assert files_holding(tmp_path, "Hazelnuts") == []


def test_a_fault_of_ours_logs_no_note(cast, monkeypatch):
    monkeypatch.setattr(cast.session, "run", lambda _: 1 / 0)
    assert "went wrong" in reply_to(cast.session, "safety 17 Hazelnuts")["message"]
    assert "Hazelnuts" not in (home() / "errors.log").read_text("utf-8")


def test_erasing_takes_the_copy_of_a_roster_that_was_exported_over(play):
    file = csv_file(FORM)
    play.do(f"import {file}", f"export roster {file}", "safety erase all")
    assert files_holding(play.history, "Hazelnuts") == []


def test_a_merge_does_not_quietly_hide_a_note(cast):
    cast.do("safety 17 Asthma")
    assert "safety note" in cast.refused("merge 17 into Guy").message
    cast.do('set Guy player="Priya Shah"', "merge 17 into Guy")
    assert notes(cast, "Guy") == ["Asthma"]


def test_someone_on_the_crew_has_a_note_before_they_have_a_part(cast):
    cast.do("crew add Kit", "safety kit Wasps", "add Guard npc=yes", "crew assign Guard to Kit")
    assert notes(cast, "Guard") == ["Wasps"]
