"""What a heading means, be it a word, or a form's question such as "What is your character's name?"."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from gm_companion.features.rosters.columns import ASIDE, aside, field_called
from gm_companion.rules.lace.sheet import STATS
from gm_companion.rules.text import plain, squash

LONGEST_HEADING = 500

Owner = Literal["character", "player", "unsure"]
Part = Literal["whole", "first", "last"]


class NameHeading(NamedTuple):
    owner: Owner
    part: Part = "whole"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CHARACTER = _words("character characters char pc ic persona personnage charakter personaje personaggio")
_PLAYER = _words("player players real ooc oc legal attendee participant joueur spieler jugador")
_YOU = _words("your you votre ton dein ihr tu")
_FILLER = _words(
    "what whats which who how much many is are will be does do has have the a an of for to s their they please enter"
    " give state choose select list any in from belong want would like at this event de du del"
)
_YES_OR_NO = _words("is are do does did have has will would can could may")
_PLAYING = _words("play playing")
_NAME = _words("name names called named nom nombre nome")
_PARTS: dict[frozenset[str], Part] = {
    **dict.fromkeys(map(_words, ("", "full", "preferred", "first and last")), "whole"),
    **dict.fromkeys(map(_words, ("first", "given")), "first"),
    **dict.fromkeys(map(_words, ("last", "family")), "last"),
}
_IN_OTHER_WORDS = {
    r"\bout[ -]of[ -](character|game)\b|\breal[ -](life|world)\b": "ooc",
    r"\bplayer[ -]character\b|\bin[ -]game\b": "character",
    r"\b(firstname|forenames?|prenom|vorname)\b": "first name",
    r"\b(lastname|surname|nachname|nom de famille|apellidos?)\b": "last name",
    r"\b(charakter|spieler)name\b": r"\1 name",
    r"\bname ?[0-9]\b": "name",  # Microsoft Forms numbers a heading that it has used already.
    r"&": " and ",
}
# Asked of "you", any other field might be about the player: "What is your experience?", "Your weapons".
_SAFE_WITH_YOU = ("race", "class", "faction", "homeland", "xp", "technique", "ties", "antipathies")
_NEVER_ASKED = ("name", "player", "hidden", "provisional", "reason", "game", "side", "available", "extra", "crew")
_ABOUT_THE_PLAYER = _words("nationality experience")
_FORMS_OWN = frozenset(
    map(
        squash,
        (
            *("timestamp", "horodateur", "zeitstempel", "marca temporal", "start time", "completion time"),
            *("last modified time", "submitted at", "submission date", "submission id", "response id"),
            *("order", "order id", "order no", "order number", "order date", "ticket type", "attendee status"),
        ),
    )
)
_PERSONAL = re.compile(
    r"\b(e-?mail|phone|telephone|mobile|address|postcode|allerg\w*|diet\w*|medical|emergency|birth|paid|ticket)\b"
)
_LIKE_A_NAME = _words("alias role persona playing called")


def _heading_words(text: str) -> list[str]:
    """Up to the end of the question, since a form may add advice after it."""
    text = plain(re.split(r"[?\n]| [-–—] ", text.strip())[0])
    for pattern, usual in _IN_OTHER_WORDS.items():
        text = re.sub(pattern, usual, text)
    words = re.findall(r"[^\W_]+", text)
    if len(words) > 1 and re.fullmatch("q?[0-9]+", words[0]):  # The question's number.
        return words[1:]
    return words


@lru_cache(maxsize=4096)
def name_heading(heading: str) -> NameHeading | None:
    """Whose name the column holds, and which part of it; None if it holds no name."""
    if len(heading) > LONGEST_HEADING:
        return None
    if found := _name_in(_heading_words(" ".join(re.split(" [-–—] ", heading)))):
        return found
    found = _name_in(_heading_words(ASIDE.sub("", heading)))
    if found and found.owner != "unsure":
        return found
    key = field_called(heading)
    if key == "name":
        return found or NameHeading("character")
    return NameHeading("player") if key == "player" else None


def _name_in(words: list[str]) -> NameHeading | None:
    if not words or words[0] in _YES_OR_NO:
        return None
    said = set(words)
    of_character = bool(said & (_CHARACTER | _PLAYING))
    part = _PARTS.get(frozenset(said - _CHARACTER - _PLAYER - _YOU - _FILLER - _PLAYING - _NAME))
    if part is None or (of_character and said & _PLAYER):
        return None
    if not said & _NAME:
        asks_who = "who" in said and bool(said & _YOU)
        asks_which = bool(said & _CHARACTER) and ("which" in said or bool(said & _PLAYING))
        asks_for_a_character = of_character and (asks_who or asks_which) and part == "whole"
        if asks_for_a_character or words == ["your", "character"]:
            return NameHeading("character")
        return None
    if of_character:
        return NameHeading("character", part)
    if said & (_PLAYER | _YOU):
        return NameHeading("player", part)
    return NameHeading("unsure", part)


@lru_cache(maxsize=4096)
def field_meant(heading: str) -> str | None:
    """For any name but the player's it is `name`, until the other headings have been weighed."""
    if len(heading) > LONGEST_HEADING:
        return None
    if name := name_heading(heading):
        return "player" if name.owner == "player" else "name"
    return field_called(heading) or _grid_row(heading) or _field_asked_for(heading)


def _grid_row(heading: str) -> str | None:
    """Google Forms heads each row of a grid `Your stats [Strength]`."""
    key = field_called(aside(heading))
    if key in STATS and re.search(r"\b(stats?|statistics|attributes?)\b", plain(heading)):
        return key
    return None


def _field_asked_for(heading: str) -> str | None:
    words = _heading_words(heading)
    said = set(words)
    if not words or words[0] in _YES_OR_NO or said & _PLAYER:
        return None
    subject = [word for word in words if word not in _CHARACTER | _YOU | _FILLER | _PLAYING]
    key = field_called(" ".join(subject))
    in_brackets = aside(heading)
    is_mere_advice = bool(in_brackets) and not re.search(r"\b(current|spent|player|real|ooc)\b", in_brackets)
    if not key and is_mere_advice and said & (_CHARACTER | _YOU):
        return _field_asked_for(ASIDE.sub("", heading))
    if said & _CHARACTER:
        return None if key in _NEVER_ASKED else key
    if said & _YOU and key in _SAFE_WITH_YOU and not said & _ABOUT_THE_PLAYER:
        return key
    return None


def is_heading(text: str) -> bool:
    return field_meant(text.strip()) is not None


def is_forms_own(heading: str) -> bool:
    """A column that a form or a ticket shop adds by itself."""
    return squash(heading[:80]) in _FORMS_OWN


def is_personal(heading: str) -> bool:
    """A column about a real person, which suggests that Name is theirs too."""
    return bool(_PERSONAL.search(plain(heading[:LONGEST_HEADING])))


def may_name_characters(heading: str) -> bool:
    """Of a heading that wasn't understood."""
    said = set(re.findall(r"[^\W_]+", plain(heading[:LONGEST_HEADING])))
    return bool(said & _LIKE_A_NAME or (said & _NAME and said & _CHARACTER))
