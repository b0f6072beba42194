"""Ten phones send calls to `serve`, which is killed at random. Replies are dropped, and calls are sent again.

    python -m tests.storage.kill_serve [CALLS] [KILLS] [SEED]

Each call that was acknowledged must then be there exactly once, at its own time: in the record, or else in the tray.
"""

import http.client
import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from gm_companion.campaign.records import Title
from gm_companion.session.clocks import SystemClock
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign
from tests.phones.laptop import ask
from tests.phones.serving import Serving

REFEREES = [f"Referee {letter}" for letter in "ABCDEFGHIJ"]
CAST = 300
LEEWAY = 2  # Seconds, between a phone's working out `ago` and the call's arriving.
PATIENCE = 120  # Seconds, for any one call.


class Acknowledged(NamedTuple):
    referee: str
    line: str
    tapped: float
    reply: dict


class Phone:
    def __init__(self, referee, serving, dice, acknowledged, counts):
        self.referee = referee
        self.port = serving.port
        self.token = serving.token(referee)
        self.dice = dice
        self.acknowledged = acknowledged
        self.counts = counts

    def make_calls(self, calls):
        for number in range(calls):
            key = f"k{number}"  # The phones all use the same keys.
            line = self._line(f"post-{self.referee[-1]}{number}")
            tapped = time.time() - self.dice.uniform(6, 300)
            reply = self._deliver(key, line, tapped)
            self.acknowledged.append(Acknowledged(self.referee, line, tapped, reply))
            if self.dice.random() < 0.15:
                self.counts.append("sent again")
                assert self._deliver(key, line, tapped) == reply, line

    def _line(self, tag):
        roll = self.dice.random()
        if roll < 0.03:
            return f"9999 1b place={tag}"  # Nobody, so it goes to the tray.
        if roll < 0.3:
            return f"note {tag}"
        return f"{self.dice.randint(1, CAST)} 1{self.dice.choice(['la', 'ra', 'll', 'rl'])} place={tag}"

    def _deliver(self, key, line, tapped):
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            body = {"key": key, "line": line, "ago": time.time() - tapped}
            try:
                if self.dice.random() < 0.15:
                    self._send_and_hang_up(body)
                    continue
                answer = ask(self.port, "POST", "/api/calls", self.token, body)
            except (OSError, http.client.HTTPException):
                time.sleep(0.1)
                continue
            assert answer.status == 200, answer
            return answer.body
        raise AssertionError(f"{line} was never acknowledged")

    def _send_and_hang_up(self, body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request("POST", "/api/calls", json.dumps(body), {"Authorization": f"Bearer {self.token}"})
            self.counts.append("replies dropped")
            time.sleep(self.dice.uniform(0, 0.05))
        finally:
            connection.close()


def soak(folder, calls, kills, seed):
    """Gives the counts of what happened. It fails an assertion if anything is lost, doubled or misdated."""
    dice = random.Random(seed)
    path = folder / "soak.toml"
    create_campaign(path, Title("Soak"))
    with Session(path, SystemClock()) as session:
        session.run(f"add Pirate x{CAST}")
    flags = [word for referee in REFEREES for word in ("--referee", referee)]
    acknowledged = []
    counts = []
    serving = Serving(path, *flags)
    try:
        phones = [Phone(each, serving, random.Random(dice.random()), acknowledged, counts) for each in REFEREES]
        with ThreadPoolExecutor(len(phones)) as pool:
            sending = [pool.submit(phone.make_calls, calls // len(phones)) for phone in phones]
            for moment in sorted(dice.sample(range(calls * 9 // 10), kills)):
                while len(acknowledged) < moment and not all(each.done() for each in sending):
                    time.sleep(0.005)
                time.sleep(dice.uniform(0, 0.02))
                links = serving.links
                serving.kill()
                counts.append("kills")
                serving = Serving(path, *flags)
                assert serving.links == links
            for each in sending:
                each.result()
    finally:
        serving.kill()
    return Counter(counts) + _check(path, acknowledged)


def _check(path, acknowledged):
    with Session(path, SystemClock(), live=True) as session:
        session.tend()
        records = {**session.campaign.facts, **session.campaign.tables["notes"]}
        entries = {f"e{line.entry}": line for line in session.history.shown if line.author}
        assert records.keys() == entries.keys()
        found = [(line.author, line.words, records[entry].at, entry) for entry, line in entries.items()]
        found += [(line.author, line.text, line.at, None) for line in session.tray.waiting]
    assert Counter(each[:2] for each in found) == Counter(call[:2] for call in acknowledged)
    by_call = {each[:2]: each[2:] for each in found}
    for call in acknowledged:
        at, entry = by_call[call[:2]]
        assert entry == call.reply.get("entry"), call
        assert -0.1 < at / 1000 - call.tapped < LEEWAY, (call, at)
    return Counter({"entries": len(entries), "in the tray": len(found) - len(entries)})


def main(calls=2000, kills=20, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GM_COMPANION_HOME"] = folder
        counts = soak(Path(folder), calls, kills, seed)
    print(", ".join(f"{count} {what}" for what, count in counts.items()), "and every call once, at its own time.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
