"""A batch of changes, in a few words."""

from collections import Counter
from collections.abc import Sequence

from gm_companion.campaign.merge import BOOKKEEPING
from gm_companion.campaign.records import Change
from gm_companion.campaign.state import Campaign
from gm_companion.rules.text import counted, listed

_NOUNS = {
    "facts": "call",
    "clock": "clock change",
    "characters": "sheet",
    "xp": "XP line",
    "payments": "payment",
    "notes": "note",
    "rolls": "roll",
    "timers": "timer",
    "cues": "cue",
    "firings": "fired cue",
    "events": "event",
    "world": "world page",
    "pictures": "picture",
    "portraits": "portrait",
    "pins": "pin",
    "attendance": "check-in",
}


def gist(campaign: Campaign, changes: Sequence[Change]) -> str:
    """`2 calls and 1 payment, for Guy and Odile.`"""
    telling = [change for change in changes if change.table not in BOOKKEEPING]
    nouns = Counter(_NOUNS.get(change.table, "other record") for change in telling)
    what = listed([counted(count, noun) for noun, count in nouns.items()]) or "nothing that shows"
    records = [change.after or change.before for change in telling]
    ids = [getattr(record, key, None) for record in records for key in ("id", "who", "payer", "payee")]
    names = [campaign.name_of(who) for who in dict.fromkeys(ids) if who in campaign.people]
    if not names:
        return f"{what}."
    return f"{what}, for {listed(names, most=5)}."
