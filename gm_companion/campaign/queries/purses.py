"""What is in each purse."""

from collections.abc import Mapping

from gm_companion.campaign.derived import derived
from gm_companion.campaign.queries.schedule import has_attended
from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.rules.money import in_silver


@derived("payments")
def _balances(campaign: Campaign) -> Mapping[str, int]:
    found: dict[str, int] = {}
    for payment in campaign.tables["payments"].values():
        found[payment.payee] = found.get(payment.payee, 0) + payment.farthings
        found[payment.payer] = found.get(payment.payer, 0) - payment.farthings
    return found


def purse_of(campaign: Campaign, who: Anyone) -> int:
    """In farthings; negative for a debt."""
    return _balances(campaign).get(who.id, 0)


def purse_words(farthings: int) -> str:
    """In silver, which means the same whatever becomes of the gold rate."""
    if farthings < 0:
        return f"owes {in_silver(-farthings)}"
    return in_silver(farthings) if farthings else "empty"


def has_payments(campaign: Campaign, who: Anyone) -> bool:
    return who.id in _balances(campaign)


def in_the_books(campaign: Campaign, who: Anyone) -> bool:
    """A ledger or an event names them, so their record has to outlast their removal from the cast."""
    return has_payments(campaign, who) or has_attended(campaign, who.id)
