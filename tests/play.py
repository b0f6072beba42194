"""A practice campaign that a test plays by typing commands, on a clock that only `wait` moves."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import pytest

from gm_companion.campaign.moment import to_milliseconds
from gm_companion.campaign.records import Title
from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.storage.store import create_campaign

START = "2027-05-01T14:00:00"


class Having:
    """Equal to any dict that has at least these items: `play.show("Guy") == Having(hp=3)`."""

    def __init__(self, **items: Any) -> None:
        self.items = items

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and all(key in other and other[key] == v for key, v in self.items.items())

    def __repr__(self) -> str:
        return f"Having({self.items})"


class Play:
    """Opens `zenda.toml` in `folder`, creating it if it isn't there."""

    def __init__(self, folder: Path, start: str = START, *, live: bool = False) -> None:
        self.path = folder / "zenda.toml"
        self.history = folder / "zenda.history"
        self.journal = self.history / "journal.log"
        if not self.path.exists():
            create_campaign(self.path, Title("Zenda", practice=True))
        self.clock, self.live = _clock_at(start), live
        self.session = Session(self.path, self.clock, live=live)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def do(self, *lines: str) -> str:
        """Run commands, one for each argument or line, and give the last one's message."""
        return [self.session.run(line).message for text in lines for line in text.splitlines() if line.strip()][-1]

    def refused(self, line: str) -> Refusal:
        """Fails the test unless the command is refused and changes nothing."""
        before = self.session.campaign, len(self.session.history.shown)
        with pytest.raises(Refusal) as caught:
            self.session.run(line)
        assert (self.session.campaign, len(self.session.history.shown)) == before, f"Refusing {line} made a change."
        return caught.value

    def offers(self, line: str) -> list[str]:
        """The command lines offered in place of a refused one."""
        return [offer.line for offer in self.refused(line).offers]

    def ask(self, line: str) -> dict[str, Any]:
        return self.session.run(line).data

    def show(self, words: str) -> dict[str, Any]:
        return self.ask(f"show {words}")

    def cast(self, field: str) -> list[Any]:
        """One field of everyone, by number."""
        return [character[field] for character in self.show("cast")["characters"]]

    def wounds(self, who: str, field: str) -> list[Any]:
        """One field of each of someone's wounds, in the order entered."""
        return [wound[field] for wound in self.show(who)["wounds"]]

    def reopen(self, at: str | None = None) -> None:
        """Close the app and open it again: at once, or at this local time."""
        self.close()
        self.clock = _clock_at(at) if at else self.clock
        self.session = Session(self.path, self.clock, live=self.live)

    def crash(self) -> None:
        """Stop, leaving on disk only what is there now. `reopen` starts the app again."""
        files = {path: path.read_bytes() for path in self._files()}
        self.close()
        for path in self._files() - files.keys():
            path.unlink()
        for path, data in files.items():
            path.write_bytes(data)

    def close(self) -> None:
        self.session.close()

    def _files(self) -> set[Path]:
        found = (self.path, *self.history.glob("*"))
        return {path for path in found if path.is_file() and path.name != "lock"}


def _clock_at(local_time: str) -> DrivenClock:
    return DrivenClock(to_milliseconds(datetime.fromisoformat(local_time)))


@pytest.fixture
def play(tmp_path: Path) -> Iterator[Play]:
    with Play(tmp_path) as opened:
        yield opened
