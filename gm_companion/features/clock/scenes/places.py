"""A casualty who is said to lie "by the ford" may belong in the scene called Ford. That is offered, never assumed."""

from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.records import Character, Person
from gm_companion.language.call import Call
from gm_companion.language.when import when_words
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import listed, plain, split_words


def offer_scenes(call: Call) -> None:
    """For everyone whom the call has given a place. The move would date from when the call says that it happened."""
    if not call.campaign.scenes or call.kind in ("undo", "redo"):
        return
    placed = _newly_placed(call)
    if not placed:
        return
    conditions = call.campaign.conditions
    for scene in open_scenes(call.present):
        there = [who for who in placed if _names(who.place, scene.name)]
        outside = [who for who in there if conditions.clock(who.id).scene != scene.id]
        if outside:
            numbers = ",".join(str(who.number) for who in outside)
            label = f"Put {listed([who.name for who in outside], most=3)} in {scene.name}"
            call.offers.append(Offer(label, f"scene {quote(scene.name)} {numbers}{when_words(call, call.happened)}"))


def _newly_placed(call: Call) -> list[Character]:
    placed = []
    for change in call.changes:
        who = call.campaign.characters.get(change.id) if change.table == "characters" else None
        was = change.before.place if isinstance(change.before, Person) else ""
        if who and not who.removed and who.place not in ("", was):
            placed.append(who)
    return placed


def _names(place: str, scene: str) -> bool:
    """The scene's words stand in the place, whole and together. `The Ford` is named by `ford`."""
    name = " ".join(split_words(plain(scene))).removeprefix("the ")
    return bool(name) and f" {name} " in f" {' '.join(split_words(plain(place)))} "
