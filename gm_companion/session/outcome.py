"""What came of a request that was accepted."""

from dataclasses import dataclass, field
from typing import Any

from gm_companion.campaign.history import Kind
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.language.effects import Effect
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Offer


@dataclass
class Outcome:
    request: Request
    command: str  # Its declared name, whichever alias was typed.
    words: str
    message: str
    at: int
    entry: int
    before: Campaign
    campaign: Campaign
    kind: Kind | None = None  # None: there is nothing to save.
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
    concerns: list[str] = field(default_factory=list)  # Characters whose new state the message gives.
    offers: tuple[Offer, ...] = ()  # What the referee may want to say next.
    reopened: list[Change] = field(default_factory=list)  # Sealed history that had to be brought back first.
    look: Change | None = None  # Its author turned to another duel.
    repeated: bool = False  # Its key had been used, so this is the first reply again and nothing was done.
