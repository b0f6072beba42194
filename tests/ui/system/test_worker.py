"""The questions are the standard library's functions, since the worker can't import a test module by name."""

import operator
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QThread
from PySide6.QtWidgets import QLabel
from shiboken6 import delete

from gm_companion.session.workers import courier
from gm_companion.session.workers.worker_side import WorkerError
from gm_companion.ui.system.worker import Worker

PATIENCE = 30_000
ROOT = Path(__file__).parents[3]


@pytest.fixture
def worker(qapp):
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
def answer(qtbot, worker):
    def answer(function, *args):
        with qtbot.waitCallback(timeout=PATIENCE) as callback:
            worker.ask("awaited", function, *args, then=callback)
        return callback.args[0]

    return answer


def busy_until(started, released):
    """A question that says when it has begun, and runs until it is let go."""
    code = f"import os, time\nopen({str(started)!r}, 'w').close()\nwhile not os.path.exists({str(released)!r}):"
    return exec, code + " time.sleep(0.01)", {}


def test_one_other_process_answers_on_the_window_thread(qapp, worker, answer):
    threads = []
    worker.ask("thread", os.getpid, then=lambda _: threads.append(QThread.currentThread()))
    assert answer(os.getpid) == answer(os.getpid) != os.getpid()
    assert threads == [qapp.thread()]


@pytest.mark.skipif(sys.platform == "win32", reason="niceness is POSIX")
def test_it_gives_way_to_the_window(answer):
    assert answer(os.nice, 0) == min(19, os.nice(0) + 3)


def test_only_the_latest_question_of_a_topic_is_answered(qtbot, worker, answer, tmp_path):
    answers = []
    worker.ask("odds", *busy_until(tmp_path / "started", tmp_path / "released"), then=answers.append)
    qtbot.waitUntil((tmp_path / "started").exists, timeout=PATIENCE)
    worker.ask("odds", os.mkdir, tmp_path / "stale", then=answers.append)
    worker.ask("odds", str, "latest", then=answers.append)
    worker.ask("grid", str, "another topic", then=answers.append)
    (tmp_path / "released").touch()
    answer(int)
    assert answers == ["latest", "another topic"]
    assert not (tmp_path / "stale").exists()


def test_a_failure_reaches_the_excepthook_with_its_traceback(qtbot, worker, answer):
    with qtbot.captureExceptions() as raised:
        worker.ask("odds", operator.truediv, 1, 0, then=pytest.fail)
        assert answer(abs, -2) == 2
    [(kind, error, _)] = raised
    assert (kind, str(error)) == (WorkerError, "ZeroDivisionError: division by zero")
    assert "Traceback" in error.__notes__[0]


def test_a_process_that_died_is_replaced(answer):
    first = answer(os.getpid)
    os.kill(first, 9)
    assert answer(os.getpid) != first


def test_a_question_that_kills_the_process_is_given_up(qtbot, worker, answer):
    with qtbot.captureExceptions() as raised:
        worker.ask("odds", os._exit, 1, then=pytest.fail)
        assert answer(abs, -2) == 2
    assert [str(error) for _, error, _ in raised] == ["the worker process stopped without answering"]


def test_a_process_that_dies_before_it_has_taken_its_pipe_holds_nothing_up(qtbot, worker, monkeypatch):
    left_open = []
    monkeypatch.setattr(courier.Connection, "__exit__", lambda end, *_: left_open.append(end))  # As on Windows.
    monkeypatch.setattr(courier, "serve", bool)
    try:
        with qtbot.captureExceptions() as raised:
            worker.ask("odds", len, bytes(1_000_000), then=pytest.fail)
            qtbot.waitUntil(lambda: bool(raised), timeout=PATIENCE)
    finally:
        monkeypatch.undo()
        for end in left_open:
            end.close()
    assert [str(error) for _, error, _ in raised] == ["the worker process stopped without answering"]


def test_a_deleted_widget_is_not_answered(worker, answer):
    class Board(QLabel):
        def tell(self, text):
            told.append(text)

    told, kept, deleted = [], Board(), Board()
    worker.ask("kept", str, "kept", then=kept.tell)
    worker.ask("deleted", str, "deleted", then=deleted.tell)
    delete(deleted)
    answer(int)
    assert told == ["kept"]


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is POSIX")
@pytest.mark.parametrize("end", [Worker.close, delete])
def test_closing_or_deleting_ends_the_process_in_mid_question(qtbot, worker, answer, end):
    pid = answer(os.getpid)
    worker.ask("odds", time.sleep, 600, then=pytest.fail)
    end(worker)
    qtbot.wait(1)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


APP = """
import sys
from PySide6.QtCore import QCoreApplication
from gm_companion.ui.system.worker import Worker

def solved(_):
    print("numpy" in sys.modules, flush=True)
    worker.ask("odds", exec, "import time; print('busy', flush=True); time.sleep(100)", {}, then=print)
    sys.stdin.readline()
    app.quit()

app, worker = QCoreApplication(), Worker()
worker.ask("odds", exec, "import numpy", {}, then=solved)
app.exec()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_it_ends_with_the_app_and_keeps_numpy_out_of_it(tmp_path, killed):
    (tmp_path / "an_app").mkdir()
    (tmp_path / "an_app" / "__main__.py").write_text(APP)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-m", "an_app"], cwd=tmp_path, env=environment, text=True, **pipes) as app:
        assert [app.stdout.readline(), app.stdout.readline()] == ["False\n", "busy\n"]
        if killed:
            app.kill()
        # The worker shares these pipes, so they close only once it has gone too.
        assert app.communicate(timeout=PATIENCE / 1000) == ("", "")
