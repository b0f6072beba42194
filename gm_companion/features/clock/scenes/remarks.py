"""What any command's reply adds about scenes: who has changed scene by the way, and who may belong in one."""

from operator import attrgetter

from gm_companion.campaign.queries.scenes import open_scenes, scene_name
from gm_companion.campaign.records import Character, Person
from gm_companion.language.call import Call
from gm_companion.language.kinds.when import when_words
from gm_companion.language.words import quote
from gm_companion.rules.lace.facts import Move
from gm_companion.rules.refusal import Offer
from gm_companion.rules.text import listed, plain, split_words


def remark_on_scenes(call: Call) -> None:
    if not call.campaign.scenes or call.present is call.before:
        return
    _say_who_else_moved(call)
    if call.kind not in ("undo", "redo"):
        _offer_scenes(call)


def _say_who_else_moved(call: Call) -> None:
    """First aid moves people, and so may a late report or a correction that bears on it."""
    was = call.before.campaign
    now = call.campaign
    named = {change.after.who for change in call.changes if isinstance(change.after, Move)}
    others = [now.characters.get(who) for who in now.conditions.altered_since(was.conditions) - named]
    arrivals: dict[str | None, list[str]] = {}
    for who in sorted(filter(None, others), key=attrgetter("number")):
        scene = now.conditions.clock(who.id).scene
        if who.id in was.characters and not who.removed and scene != was.conditions.clock(who.id).scene:
            arrivals.setdefault(scene, []).append(who.name)
    for scene, names in arrivals.items():
        verb = "is" if len(names) == 1 else "are"
        there = scene_name(now, scene) or "no scene"
        if scene and call.present.halt_of(scene):
            there += ", which is HALTED"
        call.remarks.append(f"{listed(names, most=4)} {verb} now in {there}.")


def _offer_scenes(call: Call) -> None:
    """Someone said to lie "by the ford" may belong in Ford, from when the call says that it happened."""
    placed = _newly_placed(call)
    if not placed:
        return
    conditions = call.campaign.conditions
    for scene in open_scenes(call.present):
        there = [who for who in placed if _mentions(who.place, scene.name)]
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


def _mentions(place: str, scene: str) -> bool:
    """The scene's words stand in the place, whole and together. `The Ford` is named by `ford`."""
    name = " ".join(split_words(plain(scene))).removeprefix("the ")
    return bool(name) and f" {name} " in f" {' '.join(split_words(plain(place)))} "
