"""The laptop that the tests' phones talk to. Each test has people and a referee of its own."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

MARKUP = "<img src=x onerror=alert(1)><b>" + "W" * 30
REFEREES = ["Kit", "Sam", "Ali", "Bea", "Cal", "Dee", "Eve", "Flo", "Gus", "Hal", "Watcher"]
CAST = f"""
add Anna number=1 drive=3
learn 1 "Bind Wounds" 3m
add Odile number=17 hp=5
add Séverine number=21
learn 21 Dodge 10m reaction
add "Rose Red" number=30
add "Rose White" number=31
add Soldier x10 number=40 hp=9 extra=no
add "{MARKUP}" number=66
add Assassin number=77 hidden=yes
scene Ford 1,17
scene Orchard 40
dying 40
dying 66 place="{MARKUP}"
join 66 8
join 77 9
timer Supper 1h
timer Ambush 1h hidden=yes
"""


class Laptop:
    def __init__(self, folder):
        self._campaign = str(folder / "Ford.toml")
        self._environment = {
            **os.environ,
            "GM_COMPANION_HOME": str(folder / "home"),
            "PYTHONPATH": str(Path(__file__).parents[3]),
        }
        self._server = None
        self._run("--new", script=CAST)

    def _run(self, *flags, script):
        command = [sys.executable, "-m", "gm_companion", "run", self._campaign, *flags]
        done = subprocess.run(command, input=script.encode(), env=self._environment, capture_output=True, timeout=120)
        assert done.returncode == 0, done

    def start(self, *flags):
        referees = [flag for name in REFEREES for flag in ("--referee", name)]
        command = [sys.executable, "-m", "gm_companion", "serve", self._campaign, *referees, *flags]
        self._server = subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE)
        watchdog = threading.Timer(120, self._server.kill)
        watchdog.start()
        ready = self._server.stdout.readline()
        watchdog.cancel()
        links = json.loads(ready)
        self.links = {**links["referees"], "players": links["players"]}

    def stop(self):
        if self._server:
            with self._server as server:
                server.terminate()
                try:
                    server.wait(30)
                finally:
                    server.kill()

    def field(self, referee="Watcher"):
        address, token = self.links[referee].split("#")
        request = Request(f"{address}api/field", headers={"Authorization": f"Bearer {token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
            return json.load(reply)

    def character(self, number):
        return next(who for who in self.field()["characters"] if who["number"] == number)

    def wounds(self, number):
        return [wound["name"] for wound in self.character(number)["wounds"]]
