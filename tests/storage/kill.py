"""Kills `run` and the window at random moments, and checks the campaign after each. Not for Windows.

    python -m tests.storage.kill [KILLS] [SEED]

Each victim is forked after the imports, so that the moments fall in its work and not in Python's starting.
"""

import gc
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path

import tomli
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gm_companion import cli
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import nearest
from gm_companion.session.clocks import SystemClock
from gm_companion.session.computer.preferences import Preferences
from gm_companion.session.saving import saver
from gm_companion.session.session import Session
from gm_companion.storage.file.document import Document
from gm_companion.storage.store import create_campaign
from gm_companion.ui.launch import open_window
from gm_companion.ui.system.sounds import Sounds

KILLS_A_CAMPAIGN, WINDOW_EVERY = 50, 8


def script(dice):
    tag = dice.randrange(10**6)
    lines = [
        lambda: f"place 1,2,3 post {dice.randrange(10**6)}",
        lambda: f"hit {dice.randint(1, 20)} 1la 1ra",
        lambda: f"timer T{dice.randrange(10**6)} 30m",
        lambda: f"note {'long ' * dice.randint(1, 2000)}",
        lambda: f"add Extra{tag} x3",
        lambda: f"remove Extra{tag}*",
        lambda: "undo",
        lambda: "redo",
    ]
    return [dice.choice(lines)() for _ in range(dice.randint(2, 20))]


def be_run(path, lines):
    (source := path.with_name("script.gm")).write_text("\n".join(lines), "utf-8")
    cli.main(["run", str(path), str(source), "--json", "--keep-going"])


def be_the_window(path, lines):
    app = QApplication([])
    window = open_window(app, path, SystemClock(), Sounds(app))
    window.show()

    def call():
        if not lines:
            window.close()
            app.quit()
            return
        reply = window.body.controller.run(lines.pop(0))
        print(json.dumps({"ok": reply.state == "done", "message": reply.message}), flush=True)
        QTimer.singleShot(0, call)

    QTimer.singleShot(0, call)
    app.exec()


def killed(victim, path, dice):
    """The replies that got out, and when it was killed."""
    lines, delay = script(dice), dice.choice([0, 0.005, 2])
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            sys.stdout = open(writing, "w", encoding="utf-8")  # noqa: SIM115
            os.dup2(os.open(path.with_name("errors"), os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
            saver.DELAY = delay  # So that many kills find a save or a backup under way.
            victim(path, lines)
        except BaseException:
            traceback.print_exc()
        os._exit(0)
    os.close(writing)
    wanted = dice.choice([0, len(lines), *[dice.randint(1, len(lines))] * 3])
    with open(reading, "rb") as replies:
        out = [replies.readline() for _ in range(wanted)]
        time.sleep(dice.random() * dice.choice([0.002, 0.02, 0.3 if wanted in (0, len(lines)) else 0.02]))
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        out = [json.loads(line) for line in [*out, *replies] if line.endswith(b"\n")]
    moment = "opening" if not out else "closing" if len(out) == len(lines) else "playing"
    return [reply["message"] for reply in out if reply["ok"]], moment if os.WIFSIGNALED(status) else ""


def check(path, known, acknowledged, counts):
    """`known` is the campaign as its journal's first lines make it, and how many those are."""
    errors = path.with_name("errors")
    assert "Traceback" not in (said := errors.read_text("utf-8") if errors.exists() else ""), said[-3000:]
    tomli.loads(path.read_text("utf-8"))
    with Session(path, SystemClock()) as session:
        campaign, serial = known
        new = [session.history.line_at(each) for each in range(serial + 1, session.history.serial + 1)]
        shown = [line for line in new if line.kind != "aside"]
        assert len(shown) >= len(acknowledged), "An acknowledged command is missing."
        for line, reply in zip(shown, acknowledged, strict=False):
            assert reply in (line.message, f"{line.message} Entry e{line.entry}."), (reply, line.message)
        assert len(shown) <= len(acknowledged) + 1
        campaign = campaign.applied([change for line in new for change in line.changes()])
        assert session.campaign == campaign, "The campaign is not what its commands add up to."
        places = [person.place for person in campaign.everyone[:3]]
        assert len(places) == 3 and len(set(places)) == 1, f"Half of a command is there: {places}"
        assert session.notices() == []
        for backup in session.backups()[:1]:
            Document(backup.path.name, backup.path.read_bytes(), SystemClock().wall())
        counts["acknowledged commands"] += len(acknowledged)
        counts["commands saved whole but not yet acknowledged"] += len(shown) - len(acknowledged)
        counts["times the file was behind its journal"] += session._persistence.store.behind
        counts["times a draft was left"] += any(path.parent.rglob(".*.saving"))
        return campaign, session.history.serial


def fresh(folder, dice):
    folder.mkdir()
    create_campaign(path := folder / "zenda.toml", Title("Zenda"))
    with Session(path, SystemClock()) as session:
        session.run(f"add Man x{dice.choice([20, 20, 20, 20, 200])} player=Somebody weapon=rapier")
        for _ in range(30):  # More than a run of undos will reach past.
            session.run("note Mustered")
        return path, (Campaign(session.campaign.tables), session.history.serial)


def main(kills=1000, seed=1):
    dice, counts, done = random.Random(seed), Counter(), 0
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"GM_COMPANION_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        Preferences(muted=True).save()
        for module in ("session.script", "ui.tabs.field.tab"):
            import_module(f"gm_companion.{module}")
        nearest("warm", ["warmed"])
        while done < kills:
            path, known = fresh(Path(home) / str(done), dice)
            gc.freeze()
            for done in range(done + 1, min(done + KILLS_A_CAMPAIGN, kills) + 1):  # noqa: B020
                victim, moment = be_run if done % WINDOW_EVERY else be_the_window, ""
                while not moment:  # It had finished first, which is no kill.
                    acknowledged, moment = killed(victim, path, dice)
                    known = check(path, known, acknowledged, counts)
                counts[f"kills of {'run' if victim is be_run else 'the window'} while {moment}"] += 1
            print(f"{done} kills, nothing lost", flush=True)
    print(*(f"{count:>6} {what}" for what, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
