"""`gm-companion serve`, as a process."""

import re
import subprocess
import sys

from tests.phones.laptop import CAST, ask
from tests.phones.serving import Serving, command
from tests.play import Having
from tests.storage.kill_serve import soak


def test_it_prints_its_links_plans_in_a_worker_and_stops_when_asked(play):
    play.do(CAST)
    play.close()
    serving = Serving(play.path, "--referee", "Kit")
    try:
        assert list(serving.links) == ["referees", "players"]
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/#[\w-]{32}", serving.links["referees"]["Kit"])
        token = serving.token("Kit")
        call = {"key": "a", "line": "17 is down", "ago": 0}
        assert ask(serving.port, "POST", "/api/calls", token, call).body == Having(ok=True)
        field = {"version": "", "plan": None}
        for _ in range(4):
            if not field["plan"]:
                field = ask(serving.port, "GET", f"/api/field?after={field['version']}", token).body
        assert field["plan"]["words"].startswith("Anna (3) → Odile (17)")
        second = subprocess.run(**command("serve", play.path), capture_output=True, text=True, timeout=60)
        assert (second.returncode, second.stdout) == (2, "")
        assert "zenda.toml" in second.stderr
        serving.process.terminate()
        assert serving.process.wait(30) == 0 or sys.platform == "win32"
        assert serving.process.stdout.read() == b""
    finally:
        serving.kill()
    again = Serving(play.path, "--referee", "Sam", "--revoke", "kit")
    try:
        assert (again.port, again.token(), list(again.links["referees"])) == (serving.port, serving.token(), ["Sam"])
        assert ask(again.port, "GET", "/api/field", token).status == 401
    finally:
        again.kill()


def test_calls_outlast_dropped_replies_resends_and_kills(tmp_path):
    counts = soak(tmp_path, calls=100, kills=2, seed=1)
    assert counts["entries"] + counts["in the tray"] == 100
    assert min(counts[what] for what in ("kills", "replies dropped", "sent again", "in the tray")) > 0


def test_nothing_of_it_is_loaded_until_it_is_wanted():
    loaded = "import sys, gm_companion.cli, gm_companion.ui.launch; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", loaded], env=command()["env"], timeout=60).returncode == 0
