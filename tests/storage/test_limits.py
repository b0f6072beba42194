"""Past each limit comes a refusal, from the real program under a cap on memory and processor time."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.storage.disk import LARGEST_FILE, Unreadable
from gm_companion.storage.file import parsing
from gm_companion.storage.journal.log import LARGEST_JOURNAL
from tests.play import Having, Play

resource = pytest.importorskip("resource")
ROOT = Path(__file__).parents[2]
TOP = b"format = 1\n"
EACH = """
import sys
from gm_companion.cli import main
for path in sys.argv[1:]:
    print(main(["run", path, "/dev/null"]), file=sys.stderr)
"""


def cap():
    if sys.platform == "linux":  # macOS refuses a cap on memory.
        resource.setrlimit(resource.RLIMIT_AS, (500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)


def capped(*arguments, stdin=b"", **environment):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | environment
    return subprocess.run(
        [sys.executable, *arguments], input=stdin, capture_output=True, preexec_fn=cap, env=environment
    )


def hollow(path, size):
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.truncate(size)


def test_a_file_past_a_limit_is_refused(tmp_path):
    files = {
        "lists": (TOP + b"x = " + b"[" * 300_000, "nested too deeply"),
        "tables": (TOP + b"x = " + b"{a = " * 101 + b"1" + b"}" * 101, "over 100 levels"),
        "dots": (TOP + b"a." * 400_000 + b"a = 1", "nested too deeply"),
        "header": (TOP + b"[" + b"a." * 900 + b"a]", "nested too deeply"),
        "line": (TOP + b'x = "' + b"y" * 5_000_000 + b'"', "line 2: a line can have at most 1,000,000"),
        "digits": (TOP + b"x = " + b"9" * 900_000, "digits"),
        "large": (b"", "over 100 MB"),
        "journal": (TOP, "over 2 GB"),
    }
    for name, (data, _) in files.items():
        (tmp_path / f"{name}.toml").write_bytes(data)
    hollow(tmp_path / "large.toml", LARGEST_FILE + 1)
    hollow(tmp_path / "journal.history" / "journal.log", LARGEST_JOURNAL + 1)
    os.mkfifo(tmp_path / "pipe.toml")
    causes = {name: cause for name, (_, cause) in files.items()} | {"pipe": "not a file"}
    said = capped("-c", EACH, *(tmp_path / f"{name}.toml" for name in causes)).stderr.decode().splitlines()
    assert said[1::2] == ["2"] * len(causes)
    assert [message for message, cause in zip(said[::2], causes.values(), strict=True) if cause not in message] == []


def test_a_line_of_input_past_the_limit_is_refused_whole_and_the_next_is_run(tmp_path):
    lines = [b"note " + b" " * 20_000_000 + b"x", b"# " + b"x" * 1_000_000, b"add Man x99999", b"add Guy", b""]
    path = tmp_path / "zenda.toml"
    result = capped("-m", "gm_companion", "run", path, "--new", "--json", "--keep-going", stdin=b"\n".join(lines))
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [False, False, True]
    assert "at most" in replies[0]["message"] and "1000" in replies[1]["message"].replace(",", "")


def test_accents_spaces_and_links_work_in_a_locale_without_them(tmp_path):
    (folder := tmp_path / "Fête à Zenda").mkdir()
    (real := folder / "été 1.toml").write_text('format = 1\n[[characters]]\nname = "Éloïse"\n', "utf-8")
    (link := tmp_path / "link.toml").symlink_to(real)
    script = "hit eloise 2b\nadd Grüm\nbackup\nshow backups\ncopy Grüm.toml\nshow Éloïse\n".encode()
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    result = capped("-m", "gm_companion", "run", link, "--json", "--keep-going", stdin=script, **ascii_only)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * 4 + [sys.platform == "darwin", True]
    assert not any("went wrong" in reply["message"] for reply in replies)
    assert replies[-1]["data"] == Having(name="Éloïse", hp=3)
    assert link.is_symlink() and "Grüm" in real.read_text("utf-8")
    assert (folder / "été 1.history" / "journal.log").exists()


def test_a_journal_at_its_limit_refuses_more_and_still_opens(play, monkeypatch):
    play.do("add Guy")
    monkeypatch.setattr("gm_companion.storage.journal.log.LARGEST_JOURNAL", play.journal.stat().st_size + 10)
    assert "past its limit" in play.refused("hit Guy 1b").message
    play.reopen()
    assert play.show("Guy") == Having(hp=5)


def test_a_file_is_never_saved_too_large_to_open(play, monkeypatch):
    play.do("add Man x5")
    monkeypatch.setattr("gm_companion.storage.file.on_disk.LARGEST_FILE", 200)
    play.close()
    assert "couldn't be opened again" in play.session.trouble
    play.reopen()
    assert len(play.cast("name")) == 5


def test_entries_stop_where_their_numbers_do(tmp_path):
    (tmp_path / "zenda.toml").write_bytes(TOP + b"entries = 999999998\n")
    with Play(tmp_path) as play:
        play.do("timer 1m")
        assert "Entries stop" in play.refused("timer 2m").message


def test_a_file_too_large_for_memory_is_refused(tmp_path, monkeypatch):
    def exhausted(_):
        raise MemoryError

    (path := tmp_path / "zenda.toml").write_bytes(TOP)
    monkeypatch.setattr(parsing.tomli, "loads", exhausted)
    with pytest.raises(Unreadable, match="too large for this computer's memory"):
        Session(path, DrivenClock(0))
