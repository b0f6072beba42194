"""Trying offers before they are made, so that each works and can say what it would do."""

from collections.abc import Callable, Iterable, Iterator

from gm_companion.rules.refusal import Offer, Refusal

MOST_OFFERS = 6

Trial = Callable[[Offer], str]  # The reply that an offer would get. It raises a refusal.


def tried(offers: Iterable[Offer], trial: Trial) -> tuple[Offer, ...]:
    """Those that would be accepted, with their results. One that needs a second choice gives way to those choices."""
    working: dict[str, Offer] = {}
    for offer in offers:
        for each in _leads_to(offer, trial):
            working.setdefault(each.line, each)
        if len(working) >= MOST_OFFERS:
            break
    return tuple(working.values())[:MOST_OFFERS]


def _leads_to(offer: Offer, trial: Trial) -> Iterator[Offer]:
    """The offer itself if it works, or else those of its refusal's readings that do."""
    try:
        yield offer._replace(result=trial(offer))
    except Refusal as refusal:
        if offer.kind != "reading":
            return  # One guess is never built on another.
        for further in refusal.offers:
            if further.kind == "reading":
                yield from _if_it_works(further._replace(label=f"{offer.label} · {further.label}"), trial)


def _if_it_works(offer: Offer, trial: Trial) -> list[Offer]:
    try:
        return [offer._replace(result=trial(offer))]
    except Refusal:
        return []
