"""What came of a request that was accepted."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from gm_companion.campaign.history import Kind
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.language.effects import Effect
from gm_companion.language.request import Request
from gm_companion.language.understood import Understood
from gm_companion.rules.refusal import Offer


@dataclass
class Outcome:
    request: Request
    command: str  # Its declared name, whichever alias was typed.
    words: str
    message: str
    at: int
    entry: int
    before: Campaign  # With whatever was `reopened`.
    campaign: Campaign
    kind: Kind | None = None  # None: there is nothing to save.
    author: str = ""  # The referee who reported it, if one is named.
    commands: tuple[str, ...] = ()  # All that the line ran, of which `command` is the first.
    understood: tuple[Understood, ...] = ()  # How it was read, if it is a radio call.
    shorthand: str = ""  # That reading, in the exact language.
    in_english: bool = False
    selects: str = ""  # The character whose bare name or number it was.
    changes: list[Change] = field(default_factory=list)
    happened: int | None = None  # For a late report.
    overruled: tuple[str, ...] = ()
    gist: str = ""  # As `Line.gist`.
    consequences: tuple[str, ...] = ()  # The sentences that end the message: what else came of it.
    data: dict[str, Any] | None = None
    about: Subject | None = None  # For an answer that wants more room than a message has.
    brief: str = ""  # All that need be said of it where that room is given.
    effect: Effect | None = None
    rolled: bool = False
    odds: str = ""  # What a preview can say of a roll that has yet to be made.
    concerns: list[str] = field(default_factory=list)  # Characters whose new state the message gives.
    is_read_back: bool = False  # The message reads a call back, by number and name.
    offers: tuple[Offer, ...] = ()  # What the referee may want to say next.
    reopened: Raw | None = None  # The changes that bring back sealed history first, packed for the journal.
    look: Change | None = None  # Its sender turned to another duel.
    repeated: bool = False  # Its key had been used, so this is the first reply again and nothing was done.

    @property
    def reply(self) -> str:
        """The message, and for a call about someone its entry, to read back over the radio.

        The journal keeps only the message, since entries are renumbered when two laptops are merged.
        """
        if self.kind == "entry" and self.is_read_back:
            return f"{self.message} Entry e{self.entry}."
        return self.message
