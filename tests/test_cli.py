import errno
import io
import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from gm_companion.cli import main
from gm_companion.session.computer import console
from tests.play import START, Having

ROOT = Path(__file__).parents[1]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "zenda.toml"


@pytest.fixture
def run(path, monkeypatch):
    """`gm-companion run` with these lines on standard input; gives the exit code."""

    def run(lines, *flags, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode(encoding))))
        return main(["run", str(path), *flags])

    return run


def replies(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_each_command_gets_one_json_reply_and_comments_get_none(run, capsys):
    assert run("# The cast\nadd Guy\n\nhit Guy 2b\nwait 1m\nshow Guy\n", "--new", "--json", "--rehearse", START) == 0
    assert replies(capsys) == [
        Having(ok=True, entry="e1"),
        Having(ok=True, entry="e2", message="1 Guy: Double body → 3 HP, knocked out. Entry e2."),
        Having(ok=True, entry=None),
        Having(ok=True, data=Having(hp=3, wounds=[Having(window=540)])),
    ]


@pytest.mark.parametrize(("flags", "accepted"), [([], [True, False]), (["--keep-going"], [True, False, True])])
def test_a_refusal_exits_1_and_stops_the_script_unless_told_to_keep_going(run, capsys, flags, accepted):
    assert run("add Guy\nadd Guy\nadd Anna\n", "--new", "--json", *flags) == 1
    assert [reply["ok"] for reply in replies(capsys)] == accepted


def test_a_refusal_goes_to_standard_error_with_its_line_and_its_offers(run, capsys):
    run("\n23 3b\n", "--new")
    assert capsys.readouterr() == ("", "Line 2: Nobody has the number 23.\n  Try: provisional 23 3b\n")


def test_a_missing_campaign_exits_2_and_is_not_created(run, path, capsys):
    assert run("add Guy") == 2
    assert "zenda.toml can't be read" in capsys.readouterr().err
    assert list(path.parent.iterdir()) == []


def test_an_unreadable_campaign_exits_2_with_its_line(run, path, capsys):
    path.write_text("format = 1\noops\n")
    assert run("add Guy") == 2
    assert "zenda.toml, line 2" in capsys.readouterr().err


def test_new_never_replaces_a_file(run, path, capsys):
    assert main(["new", str(path)]) == 0
    created = path.read_bytes()
    assert main(["new", str(path)]) == 2
    assert run("add Guy", "--new") == 2
    assert "exists already" in capsys.readouterr().err
    assert path.read_bytes() == created


def test_a_real_campaign_cannot_be_rehearsed_or_hurried(run, capsys):
    assert run("wait 1m", "--new") == 1
    assert run("add Guy", "--rehearse", START) == 2
    assert "is a real campaign" in capsys.readouterr().err


def test_a_missing_script_creates_no_campaign(path):
    assert main(["run", str(path), str(path.with_name("missing.gm")), "--new"]) == 2
    assert not path.exists()


@pytest.mark.parametrize(
    ("encoding", "from_file"),
    [
        ("utf-8-sig", True),
        ("utf-16", True),
        ("cp1252", True),
        ("utf-8-sig", False),
        ("utf-16", False),
        ("cp1252", False),
    ],
)
def test_a_script_may_be_in_any_of_notepads_encodings(run, path, capsys, encoding, from_file):
    lines, script = "add Éloïse\r\nshow eloise\r\n", path.with_name("event.gm")
    script.write_bytes(lines.encode(encoding))
    assert run(lines, "--new", "--json", str(script) if from_file else "-", encoding=encoding) == 0
    assert replies(capsys)[1]["data"] == Having(name="Éloïse")


def test_a_code_page_on_standard_input_is_named_once(run, capsys):
    assert run("add Guy\nadd Éloïse\nadd Zoë\n", "--new", encoding="cp1252") == 0
    assert capsys.readouterr().err.count("Standard input isn't Unicode") == 1


def test_redirected_output_is_utf_8_whatever_the_code_page(run, monkeypatch):
    out, errors = (io.TextIOWrapper(io.BytesIO(), "cp1252") for _ in range(2))
    monkeypatch.setattr(sys, "stdout", out)
    monkeypatch.setattr(sys, "stderr", errors)
    run("add Łucja\nadd Łucja\n", "--new")
    assert all("Łucja".encode() in stream.buffer.getvalue() for stream in (out, errors))


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_stops_the_script_quietly(run, capsys, tmp_path, own_home, number):
    with (tmp_path / "pipe").open("wb") as file, mock.patch.object(sys, "stdout") as pipe:
        pipe.fileno = file.fileno
        pipe.write.side_effect = OSError(number, "Closed")
        assert run("add Guy\nadd Odile\n", "--new") == 1
    assert (capsys.readouterr().err, list(own_home.glob("*.log"))) == ("", [])
    assert run("show Guy\nadd Odile\n") == 0


def test_a_real_pipe_that_is_closed_gets_no_complaint(path):
    command = [sys.executable, "-m", "gm_companion", "run", str(path), "--new"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"add Guy\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.fixture
def no_qt():
    with mock.patch("gm_companion.cli._open_window", side_effect=ImportError("DLL load failed")):
        yield


@pytest.mark.parametrize(("arguments", "cause"), [([], "DLL load failed"), (["a.toml", "b.toml"], "b.toml")])
def test_on_windows_a_failure_at_start_is_shown_in_a_box_for_want_of_a_terminal(no_qt, arguments, cause):
    windowed = mock.Mock(platform="win32", stdout=None, stderr=None)
    with mock.patch.object(console, "sys", windowed), mock.patch("ctypes.windll", create=True) as system:
        with pytest.raises(SystemExit, match="2"):
            sys.exit(main(arguments))
        assert cause in system.user32.MessageBoxW.call_args.args[1]


@pytest.mark.parametrize(("system", "program"), [("darwin", "osascript"), ("linux", "zenity")])
@pytest.mark.parametrize("has_terminal", [False, True])
def test_so_it_is_by_the_self_contained_app_elsewhere(no_qt, monkeypatch, system, program, has_terminal):
    monkeypatch.setattr(console, "FROZEN", True)
    monkeypatch.setattr(console, "sys", mock.Mock(platform=system, **{"stderr.isatty.return_value": has_terminal}))
    with mock.patch("subprocess.run") as started:
        assert main([]) == 2
    shown = [(words[0], "DLL load failed" in words[-1]) for (words,), _ in started.call_args_list]
    assert shown == ([] if has_terminal else [(program, True)])


def test_an_unexpected_error_is_logged_and_shown_without_a_traceback(run, capsys, own_home):
    with mock.patch("gm_companion.session.session.Session.run", side_effect=ZeroDivisionError("oops")):
        assert run("add Guy", "--new") == 1
    shown = capsys.readouterr().err
    assert "ZeroDivisionError: oops" in shown
    assert "Traceback" not in shown
    assert "Traceback" in (own_home / "errors.log").read_text("utf-8")


def test_a_command_that_was_answered_survives_the_process_being_killed(run, path, capsys):
    command = [sys.executable, "-m", "gm_companion", "run", str(path), "--new", "--json"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("add Guy", file=process.stdin, flush=True)
        answer = json.loads(process.stdout.readline())
        process.kill()
    assert answer == Having(ok=True)
    assert run("hit Guy 2b\nshow Guy", "--json") == 0
    assert replies(capsys)[1]["data"] == Having(hp=3)


def test_run_imports_neither_qt_nor_numpy(path):
    code = "import sys; from gm_companion.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", code, "run", str(path), "--new", "--json"],
        input="add Guy\nhit Guy 2b\nshow urgent\ncoins 1 mark\nfind strelsau\n",
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=True,
    )
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True] * 5
    assert "gm_companion.session.session" in done.stderr.split()
    assert {"PySide6", "pyqtgraph", "numpy"}.isdisjoint(done.stderr.split())
