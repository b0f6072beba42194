"""Waves and crew"""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.crew import crew_names, is_npc, is_on_the_crew, listed_as, parts_in_play
from gm_companion.campaign.queries.event_end import AT_DEATHS_DOOR
from gm_companion.campaign.records import Character, plays
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.campaign.tables.crew import CrewMember
from gm_companion.features.cast.arguments import Batch
from gm_companion.features.cast.catalogue_arguments import TEMPLATE
from gm_companion.features.clock.scenes import commands as scene_commands
from gm_companion.features.clock.scenes.arguments import Destination
from gm_companion.features.crew.arguments import FREE, CrewNames
from gm_companion.features.crew.arrivals import bring_on
from gm_companion.features.crew.views import crew_data, crew_text, free_crew, parts_words
from gm_companion.features.field.doubts.deaths import Grounds, ruling_on
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Clause, Name, Option
from gm_companion.language.kinds.names import Several
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import MOST_NAMED, counted, did_you_mean, listed, plain


@command(
    "wave",
    TEMPLATE,
    Batch(),
    Option("name", Name()),
    Option("scene", Destination()),
    Option("side", Name()),
    Option("crew", CrewNames()),
    example="wave Ruffian x4 scene=Ford side=Rebels crew=free",
)
def wave(
    call: Call,
    template: Template,
    batch: int | None = None,
    name: str | None = None,
    scene: str | None = None,
    side: str | None = None,
    crew: list[str] | None = None,
) -> str:
    """Bring on NPCs from a template, in one step. Two or more are nameless extras, who ring no alarm when they fall.
    `crew=Bob,Sue` says who plays them, and `crew=free` takes whoever has no part."""
    if (scene or crew) and not isinstance(template.npc, Sheet):
        raise Refusal(f"Scenes and crew are for Lace & Steel, which {template.name} doesn't play.")
    arrival = bring_on(call, template, batch, name, side)
    said = [arrival.message]
    newcomers = [who for who in arrival.people if plays(who, Sheet)]
    if scene:
        said.append(scene_commands.scene(call, scene, newcomers))
    if side:
        said.append(f"Side: {side}.")
    if crew:
        said.append(assign(call, newcomers, crew))
    return " ".join(said)


@command("respawn", Several(), When(), example="respawn Ruffian*")
def respawn(call: Call, npcs: list[Character], at: int | None = None) -> str:
    """Bring NPCs back unhurt, even from death. A hit that is reported from before then doesn't affect their new
    life."""
    _require_npcs(npcs, "respawn")
    instant = call.dated(at)
    call.put(*(facts.Respawn(id=call.new_id(), at=instant, who=who.id) for who in npcs))
    for who in npcs:
        _date_the_ruling_back(call, who, instant)
    return sentences([call.report(who, f"back fresh{call.when(at)}") for who in npcs])


def _date_the_ruling_back(call: Call, who: Character, respawned: int) -> None:
    """A death that was ruled after they had come back, but before that was reported, was their last life's."""
    ruling = ruling_on(call.campaign, who.id)
    if not ruling or ruling.grounds != Grounds.NOT_DYING:
        return
    if call.before.campaign.conditions.then(who.id, respawned).status in AT_DEATHS_DOOR:
        call.put(replace(call.campaign.facts[ruling.id], at=respawned))


def _require_npcs(people: Sequence[Character], verb: str) -> None:
    for who in people:
        if who.provisional:
            raise Refusal(f"{who.name} is provisional, and may be a player's character. Only NPCs {verb}.")
        if not is_npc(who):
            mark = Offer(f"Make {who.name} an NPC", f"set {who.number} npc=yes")
            raise Refusal(f"{who.name} is a player's character, and only NPCs {verb}.", mark)


@command("crew add", CrewNames(), example="crew add Bob, Sue")
def add_crew(call: Call, names: list[str]) -> str:
    """Put people on the crew list, so that they show as free until they are given a part."""
    if _means_the_free(names):
        raise Refusal(f"“{FREE}” stands for whoever has no part, so it can't be a name.")
    call.put(*(CrewMember(plain(name), name) for name in names))
    return f"On the crew: {listed(names, most=MOST_NAMED)}. That makes {len(crew_names(call.campaign))}."


@command("crew remove", CrewNames(), example="crew remove Bob")
def remove_crew(call: Call, names: list[str]) -> str:
    """Take people off the crew list. The NPCs that they played stay, with nobody to play them."""
    release(call, names)
    call.drop(*(member for name in names for member in listed_as(call.campaign, name)))
    return f"Off the crew: {listed(names, most=MOST_NAMED)}."


@command("crew assign", Several(), Clause("to", CrewNames()), example="crew assign Ruffian* to Bob,Sue")
def assign(call: Call, npcs: list[Character], names: list[str] | None = None) -> str:
    """Say who plays these NPCs. Give a name for each, in order, or one name for them all. With no names, the NPCs whom
    nobody plays are given to whoever is free. One person may play several."""
    _require_npcs(npcs, "are played by the crew")
    if not names or _means_the_free(names):
        return _assign_the_free(call, npcs)
    if len(names) == 1:
        return _give_parts(call, npcs, names * len(npcs))
    if len(names) != len(npcs):
        raise Refusal(f"That is {counted(len(names), 'name')} for {counted(len(npcs), 'NPC')}. Give one for each.")
    return _give_parts(call, npcs, names)


def _means_the_free(names: Sequence[str]) -> bool:
    return plain(names[0]) == FREE


def _assign_the_free(call: Call, npcs: Sequence[Character]) -> str:
    unplayed = [who for who in npcs if not who.player]
    if not unplayed:
        raise Refusal(f"{listed([who.name for who in npcs], most=MOST_NAMED)}: somebody plays each already.")
    free = free_crew(call.present)[: len(unplayed)]
    said = []
    if free:
        said.append(_give_parts(call, unplayed[: len(free)], free))
    if left_over := unplayed[len(free) :]:
        said.append(f"Nobody is free to play {listed([who.name for who in left_over], most=MOST_NAMED)}.")
    return " ".join(said)


def _give_parts(call: Call, npcs: Sequence[Character], names: Sequence[str]) -> str:
    """An NPC is marked as one outright, or having a player would make them a player's character."""
    had = parts_in_play(call.present)
    pairs = list(zip(npcs, names, strict=True))
    _keep_on_the_list(call, [*names, *(who.player for who in npcs if who.player)])
    call.put(*(replace(who, player=name, sheet=replace(who.sheet, npc=True)) for who, name in pairs))
    notes = []
    for name in dict.fromkeys(names):
        if name not in had:
            notes.append(f"{name} is new to the crew.")
        elif others := [who for who in had[name] if who not in npcs]:
            notes.append(f"{name} is also playing {parts_words(others)}.")
    if notes:
        call.remarks.append(sentences(notes))
    return listed([f"{name} plays {who.name}" for who, name in pairs], most=MOST_NAMED) + "."


def _keep_on_the_list(call: Call, names: Sequence[str]) -> None:
    """Someone who is known only by their parts would drop out of sight with the last of them."""
    call.put(*(CrewMember(plain(name), name) for name in names if not is_on_the_crew(call.campaign, name)))


@command("crew release", CrewNames(), example="crew release Bob")
def release(call: Call, names: list[str]) -> str:
    """These people are free again: they no longer play any NPC."""
    crew = crew_names(call.campaign)
    for name in names:
        if name not in crew:
            raise Refusal(f"Nobody on the crew is called “{name}”.{did_you_mean(name, crew)}")
    _keep_on_the_list(call, names)
    released = set(map(plain, names))
    parts = [who for who in call.campaign.cast if is_npc(who) and plain(who.player) in released]
    call.put(*(replace(who, player="") for who in parts))
    return f"Released: {listed(names, most=MOST_NAMED)}."


@command("show crew", about=Subject.CAST)
def show_crew(call: Call) -> str:
    """Who is playing whom, and who is free. Someone whose NPC is dead, or is a fallen extra, counts as free."""
    return call.answer(crew_text(call.present), crew_data(call.present) | {"query": "crew"})
