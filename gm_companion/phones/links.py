"""Who may connect to one campaign: a secret token for each named referee, and one for the players.

They are kept with this computer's preferences, since a campaign's file and history folder get carried about.
"""

import hashlib
import hmac
import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from gm_companion.language.kinds.arguments import tidy
from gm_companion.language.words import require_text
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.session.computer.preferences import home
from gm_companion.storage.disk import Unreadable, Unsaved, read_bytes, replace_file, why

MOST_REFEREES = 50
TOKEN_BYTES = 24


class Link(msgspec.Struct, frozen=True):
    name: str  # The referee's. The players' link has none.
    token: Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]{32,}\Z")]

    def __repr__(self) -> str:
        return f"Link({self.name!r})"  # So that no traceback can hold a token.


def _new_link(name: str) -> Link:
    return Link(name, secrets.token_urlsafe(TOKEN_BYTES))


class _Stored(msgspec.Struct, frozen=True):
    players: Link
    referees: tuple[Link, ...] = ()
    address: str = ""
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0


class Links:
    """One campaign's. Each change is on disk before it takes effect, and any thread may read them."""

    def __init__(self, campaign: Path) -> None:
        self.campaign = campaign
        self.path = _file_for(campaign)
        self.listeners: list[Callable[[], None]] = []
        self._stored = _read(self.path)

    @property
    def referees(self) -> list[Link]:
        return list(self._stored.referees)

    @property
    def players(self) -> Link:
        return self._stored.players

    @property
    def all(self) -> list[Link]:
        stored = self._stored
        return [*stored.referees, stored.players]

    @property
    def address(self) -> str:
        """Where the server last listened. Empty, and the port 0, if it never has."""
        return self._stored.address

    @property
    def port(self) -> int:
        return self._stored.port

    def holder_of(self, token: str) -> Link | None:
        """Every link is compared in full, so the time taken says nothing about any of them."""
        given = token.encode(errors="replace")
        found = [link for link in self.all if hmac.compare_digest(link.token.encode(), given)]
        return next(iter(found), None)

    def named(self, name: str) -> Link | None:
        return next((link for link in self.referees if plain(link.name) == plain(name)), None)

    def add(self, name: str) -> Link:
        """A referee who has a link already keeps it."""
        require_text(name)
        name = tidy(name, "A referee's name")
        if known := self.named(name):
            return known
        if len(self.referees) >= MOST_REFEREES:
            raise Refusal(f"There can be at most {MOST_REFEREES} referees' links. Revoke one first.")
        link = _new_link(name)
        self._keep(replace(self._stored, referees=(*self.referees, link)))
        return link

    def revoke(self, link: Link) -> None:
        """The players always have a link, so theirs is replaced."""
        if link.name:
            self._keep(replace(self._stored, referees=tuple(each for each in self.referees if each != link)))
        else:
            self.renew(link)

    def renew(self, link: Link) -> Link:
        """Revoke it, and put a new one in its place."""
        new = _new_link(link.name)
        if link.name:
            by_name = {each.name: each for each in (*self.referees, new)}
            self._keep(replace(self._stored, referees=tuple(by_name.values())))
        else:
            self._keep(replace(self._stored, players=new))
        return new

    def listening_at(self, address: str, port: int) -> None:
        self._keep(replace(self._stored, address=address, port=port))

    def follow(self, campaign: Path) -> None:
        """The campaign carries on in another file. The old one loses the links, or a revoked one would work there."""
        left_behind = self.path
        self.campaign = campaign
        self.path = _file_for(campaign)
        if self.path != left_behind:
            self._keep(self._stored)
            left_behind.unlink(missing_ok=True)

    def _keep(self, stored: _Stored) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # What replaces it takes its mode.
            replace_file(self.path, msgspec.json.encode(stored))
        except OSError as error:
            raise Unsaved(f"The phones' links can't be saved in {self.path}: {why(error)}.") from None
        self._stored = stored
        for listener in self.listeners:
            listener()


def _file_for(campaign: Path) -> Path:
    name = hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()[:32]
    return home() / "phones" / f"{name}.json"


def _read(path: Path) -> _Stored:
    data = read_bytes(path) if path.exists() else b""
    if not data:
        return _Stored(_new_link(""))
    try:
        return msgspec.json.decode(data, type=_Stored)
    except ValueError:
        raise Unreadable(f"The phones' links in {path} are damaged. Delete it, and give out new links.") from None
