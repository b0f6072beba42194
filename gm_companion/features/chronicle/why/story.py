"""Anyone's story, whichever game they play."""

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.why.lace import lace_why
from gm_companion.features.chronicle.why.steps import Why
from gm_companion.features.chronicle.why.tabletop import tabletop_why

MOST_FACTS = 80  # Unless all are asked for.
MOST_REOPENED = 10_000  # Facts. Any more would hold the window up for too long.
UNASKED = 2000  # With more facts than this reopened, the wait for further ones is left to whoever asks for all.


def why(present: Present, history: History, person: Anyone, everything: bool = False) -> Why:
    if person.id in present.campaign.characters:
        most = None if everything else MOST_FACTS
        return lace_why(present, history, person.id, most)
    return tabletop_why(present, history, person)


def must_reopen(campaign: Campaign, history: History, who: str, everything: bool) -> bool:
    """Sealed history has to be brought back before their story is told."""
    if everything:
        return _can_reopen(campaign, history, who)
    return _death_is_sealed(campaign, history, who)


def _can_reopen(campaign: Campaign, history: History, who: str) -> bool:
    """Some of their story is sealed, and the journal has it."""
    if len(campaign.facts) > MOST_REOPENED:
        return False
    return bool(campaign.seal and who in campaign.baselines and history.line_at(campaign.seal.line))


def _death_is_sealed(campaign: Campaign, history: History, who: str) -> bool:
    """A summary is no answer to a player who disputes a death."""
    baseline = campaign.baselines.get(who)
    if len(campaign.facts) > UNASKED:
        return False
    return bool(baseline and (baseline.dead or baseline.due)) and _can_reopen(campaign, history, who)
