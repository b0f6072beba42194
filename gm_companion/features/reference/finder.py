"""One search over everything: the world, the rules, the cast, the catalogue, cues, pictures, notes and commands."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from gm_companion.campaign.derived import derived
from gm_companion.campaign.queries.catalogue import catalogue_of, entry_words, templates_of
from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.queries.pictures import all_pictures, is_public
from gm_companion.campaign.queries.world import gazetteer_of, preparing
from gm_companion.campaign.records import Anyone, Note, entered
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.belonging import NOTES, bonds_of
from gm_companion.features.canon.public_world import public_world
from gm_companion.features.canon.secrecy import in_sight
from gm_companion.games.registry import game_of
from gm_companion.language.command import COMMANDS
from gm_companion.rules.house import HOUSE_RULES, HouseRules
from gm_companion.world.entry import Entry, unlinked
from gm_companion.world.house import in_words
from gm_companion.world.search import Found, Index, Match, Wording, search, words_of
from gm_companion.world.secrets import public_name

_EXCERPT = 110
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=(?:e[dsr]?|ing|ation)\b)|our(?=(?:s|ed|er|y)?\b))")
_AMERICAN = {"is": "iz", "our": "or"}
_MARKDOWN = re.compile(r"[*`]+|^[#>]+ |^[-|: ]+$", re.MULTILINE)


class Result(NamedTuple):
    group: str  # world, rules, cast, house rule, catalogue, cue, picture, note or command.
    key: str
    name: str
    label: str
    text: str
    aliases: tuple[str, ...] = ()


def _person_result(who: Anyone) -> Result:
    about = []
    if who.player:
        about.append(f"played by {who.player}")
    about += [getattr(who.sheet, key, "") for key in ("race", "social_class")]
    about.append(who.place)
    about += [bond.name for bond in bonds_of(who) if bond.kind != NOTES]
    text = " · ".join(filter(None, [*about, unlinked(who.notes)])) or game_of(who).title
    return Result("cast", who.id, who.name, f"Cast, no. {who.number}", text)


def _person_wording(who: Anyone) -> Wording:
    aliases = [who.player] if who.player else []
    return Wording(who.name, aliases, _person_result(who).text, 0, [str(who.number)])


@derived("cues")
def _cues(campaign: Campaign) -> dict[str, Result]:
    return {
        cue.id: Result("cue", cue.id, cue.name, "Cue", " · ".join(filter(None, [cue.place, cue.crew, cue.notes])))
        for cue in cues_of(campaign).values()
    }


@derived("pictures")
def _pictures(campaign: Campaign) -> dict[str, Result]:
    results = {}
    for picture in all_pictures(campaign):
        label = "Picture" if is_public(picture) else "Picture, GM only"
        results[picture.id] = Result("picture", picture.id, picture.name, label, "")
    return results


def _own_wording(result: Result) -> Wording:
    """Of something that the GM made, which comes before what shipped."""
    return Wording(result.name, (), result.text, 0)


def _note_wording(note: Note) -> Wording:
    """A note has no name, and the latest comes first."""
    return Wording("", (), note.text, 10**12 - entered(note.id)[0])


def _wording(result: Result) -> Wording:
    aliases = list(result.aliases)
    american = _BRITISH.sub(lambda found: _AMERICAN[found[0]], result.name)
    if american != result.name:
        aliases.append(american)
    return Wording(result.name, aliases, result.text, 2)


@cache
def _commands() -> dict[str, Result]:
    return {
        name: Result("command", name, name, "Command", f"{each.usage}: {each.help}", each.aliases)
        for name, each in COMMANDS.items()
    }


def _house_rules(rules: HouseRules) -> Iterator[Result]:
    for rule in HOUSE_RULES:
        text = f"Now: {in_words(rule, rules)}. {rule.explanation}"
        yield Result("house rule", rule.name, rule.title, "House rule", text, (rule.name,))


@derived("skills", "abilities", "templates", "rules")
def _reference(campaign: Campaign) -> dict[str, Result]:
    catalogue = catalogue_of(campaign)
    results = [*_commands().values(), *_house_rules(campaign.rules)]
    for label, entries in (("Skill", catalogue.skills), ("Ability", catalogue.abilities)):
        for each in entries:
            text = f"{entry_words(each).removeprefix(each.name + ': ')}. {each.description}"
            results.append(Result("catalogue", f"{label.lower()}:{each.name}", each.name, label, text))
    results += [
        Result("catalogue", f"template:{each.id}", each.name, "NPC template", each.notes)
        for each in templates_of(campaign)
    ]
    return {f"{result.label}:{result.key}": result for result in results}


@derived("characters")
def _cast(campaign: Campaign) -> dict[str, Anyone]:
    return {who.id: who for who in campaign.everyone}


@derived("characters")
def _public_cast(campaign: Campaign) -> dict[str, Result]:
    people = (who for who in campaign.everyone if in_sight(campaign, who.id))
    return {who.id: Result("cast", who.id, public_name(who.name), "Cast", "") for who in people}


@derived("rules")
def _public_reference(campaign: Campaign) -> dict[str, Result]:
    return {f"{each.label}:{each.key}": each for each in (*_commands().values(), *_house_rules(campaign.rules))}


class Finder:
    """The search, with its indexes. It keeps up with a campaign by reading only what has changed."""

    def __init__(self) -> None:
        self._people = Index(_person_wording)
        self._others = Index(_wording)
        self._notes = Index(_note_wording)
        self._cues = Index(_own_wording)
        self._pictures = Index(_own_wording)

    def catching_up(self, campaign: Campaign) -> Iterator[object]:
        """All the slow work of the next search, in steps small enough for a window to take between keys."""
        yield from self.reading_world(campaign)
        yield catalogue_of(campaign)
        for index in self._indexes(campaign):
            yield from index.reading()

    def reading_world(self, campaign: Campaign) -> Iterator[object]:
        yield from preparing(campaign)
        yield from gazetteer_of(campaign).index.reading()
        yield from self._people.follow(_cast(campaign)).reading()

    def names(self, campaign: Campaign, text: str, limit: int = 12) -> list[Result]:
        """What a link might lead to. Unless little is left to read, it is only among what has been read."""
        world = gazetteer_of(campaign)
        if not words_of(text):
            things: list[Entry | Anyone] = [world.entries[id_] for id_ in list(world.canon)[::-1][:limit]]
            things += campaign.everyone[:limit]
            things += islice(world.entries.values(), limit)
            results = (_result(thing, Found(Match.NAME, 0, ""), "") for thing in things)
            return list(dict.fromkeys(results))[:limit]
        indexes: list[Index[Any]] = [self._people.follow(_cast(campaign)), world.index]
        for index in indexes:
            for _ in islice(index.reading(), 400):
                pass
        found = search(indexes, text, limit, names_only=True)
        return [_result(indexes[each.shelf].things[each.key], each, text) for each in found]

    def find(self, campaign: Campaign, text: str, limit: int = 30) -> list[Result]:
        indexes = [index.read() for index in self._indexes(campaign)]
        found = search(indexes, text, limit)
        return [_result(indexes[each.shelf].things[each.key], each, text) for each in found]

    def _indexes(self, campaign: Campaign) -> list[Index[Any]]:
        people = self._people.follow(_cast(campaign))
        others = self._others.follow(_reference(campaign))
        cues = self._cues.follow(_cues(campaign))
        pictures = self._pictures.follow(_pictures(campaign))
        notes = self._notes.follow(campaign.tables["notes"])
        return [people, cues, gazetteer_of(campaign).index, pictures, others, notes]


class PublicFinder(Finder):
    """For when players can see the window. It reads only what is public, so no query can find anything else."""

    def __init__(self) -> None:
        super().__init__()
        self._names = Index(_wording)

    def reading_world(self, campaign: Campaign) -> Iterator[object]:
        yield from preparing(campaign)
        yield from public_world(campaign).preparing()
        yield from public_world(campaign).gazetteer.index.reading()

    def _indexes(self, campaign: Campaign) -> list[Index[Any]]:
        people = self._names.follow(_public_cast(campaign))
        others = self._others.follow(_public_reference(campaign))
        return [people, public_world(campaign).gazetteer.index, others]


def _result(thing: Entry | Anyone | Note | Result, found: Found, query: str) -> Result:
    if isinstance(thing, Entry):
        result = _entry_result(thing)
    elif isinstance(thing, Note):
        result = Result("note", found.key, f"Note {found.key}", "Chronicle", thing.text)
    elif isinstance(thing, Result):
        result = thing
    else:
        result = _person_result(thing)
    if found.match in (Match.MENTION, Match.MENTION_START):
        return result._replace(text=_excerpt(result.text, query))
    return result._replace(text=_excerpt(result.text))


def _entry_result(entry: Entry) -> Result:
    group = "rules" if entry.kind == "rule" else "world"
    label = entry.subtitle
    if entry.secret:
        label += ", GM only"
    prose = _MARKDOWN.sub("", unlinked(entry.whole_text))
    facts = [value for _, value in entry.facts]
    return Result(group, entry.id, entry.name, label, " ".join([prose, *facts, entry.ours, entry.note]))


def _excerpt(text: str, mention: str = "") -> str:
    """The part with the mention, or else its opening."""
    longest_word = max(words_of(mention), key=len, default="")
    at = text.lower().find(longest_word)
    start = 0
    if at > 45:  # Start at a word, a little before it.
        start = text.rfind(" ", 0, at - 25) + 1
    end = start + _EXCERPT
    part = " ".join(text[start:end].split())
    if start:
        part = "…" + part
    if text[end:].strip():
        part += "…"
    return part


def finder(secrets_hidden: bool) -> Finder:
    """The window's search and the command share one."""
    if secrets_hidden:
        return _PLAYERS_FINDER
    return _GMS_FINDER


_GMS_FINDER = Finder()
_PLAYERS_FINDER = PublicFinder()
