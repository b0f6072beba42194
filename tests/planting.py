"""Campaigns with a marker planted in every secret place, in an order and a spelling that a seed decides."""

import re
from random import Random

from PySide6.QtGui import QColor, QImage

from gm_companion.features.canon.values import as_line
from tests.drawing import drawn

MARKER = "xyzzy"
SECRET_COLOUR = "magenta"  # The marker, for a picture.
PUBLIC_COLOUR = "lime"
MARKS = ("GM:", "gm:", "Gm :", "**GM:**", "**GM**:", "*GM note:*", "GM only:", "GM's notes:", "G.M.:", "DM:", "ＧＭ：")
# `@` is a mark, `$` a secret, and `~` a public word that must survive.
SECRET_PLACES = (
    "@ $",
    "~ @ $\n$",
    "~ (@ $) $",
    "@ the plotters are:\n\n- $\n- $\n\n~",
    "@ the plotters are:\n\n1. $\n\n2. $\n\n   $\n\n~",
    "@ the plotters are:\n\n$\n\n$",
    "@ the plotters are:\n\n### $\n\n$",
    "@ $\n\n| $ | b |\n|---|---|\n| $ | $ |\n\n~",
    "@ the letter reads\n\n> $\n\n~",
    "@ $\n\n```\n$\n\n$\n```\n\n~",
    "@\n\n$\n\n$",
    "### $ @ $\n\n$\n\n#### $\n\n$\n\n### ~",
    "### Secrets\n\n$\n\n### ~",
    "**GM notes**\n\n$\n\n$",
    "$ (GM only)\n\n~",
    "[GM] $\n\n~",
    "GM - $\n\n~",
    "- ~\n- @ $\n  - $\n\n~",
    "> ~\n> @ $\n> $\n\n~",
    "~ %%$%% ~",
    "~ %% $\n\n$ %% ~",
    "~ <!-- $ --> ~",
    "<!--\n$\n\n$ <!-- $ --> $ --> ~",
    "<!-- GM only -->\n\n$",
    "> [!secret]\n> $\n>\n> $\n\n~",
    "> [!GM]- $\n> $\n$\n\n~",
    "> [!note]- Folded\n> $\n\n> [!note] ~\n> ~",
    "| a | b |\n|---|---|\n| ~ | @ $ |\n| ~ | ~ |",
    "| a | b |\n|---|---|\n| @ $ | $ |\n| ~ | %%$%% ~ |",
    "| a | @ b |\n|---|---|\n| ~ | $ |\n| ~ | $ |",
    "~ [[Paris|@ $]]",
    "~ [[Paris#$]] ~",
    "@ see[^1]\n\n~\n\n[^1]: $\n\n    $\n\n~",
    "[//]: # ($)\n\n~",
    '@ [the map][m]\n\n~\n\n[m]: $.png "$"',
    "~ [[Xyzzy Society]], [[Xyzzy Society|$]], [[Xyzzy Hidden]], [[Xyzzy Unwritten]] ~",
    "~ the xyzzy society and Xyzzy Hidden ~",
)
NEVER_CLOSED = ("~ %%$\n\n$", "~ <!-- $\n\n## $\n\n$", "~ %%$\n\n%%$", "~ 5%% %%$%% 6%%")


class Planting:
    """`lines` make the campaign, and `public` is the words that every player's copy of Old Mill must still have."""

    def __init__(self, seed: int) -> None:
        self._dice = Random(seed)
        self.public: list[str] = []
        places = self._dice.sample(SECRET_PLACES, len(SECRET_PLACES))
        mill = "\n\n".join(f"## Part {number}\n\n{self.filled(place)}" for number, place in enumerate(places))
        self.lines = [
            'add "Xyzzy Hidden" hidden=yes homeland=Zenda',
            'world add faction "Xyzzy Society" secret=yes aliases=Xyzzyites based-in=Zenda text="Of [[Zenda]]"',
            f'world add place "Old Mill" part-of=Zenda pin=13,50 text={as_line(mill)}',
            *self._world(),
            *self._cast(),
            *self._table(),
        ]

    def pictures(self) -> list[str]:
        """More lines, whose files it draws. Of the pins on Woods, only Zenda, Far Inn and Camp are public."""
        shown, unmarked = drawn("shown.png", PUBLIC_COLOUR, text={"Title": MARKER}), drawn("u.png", SECRET_COLOUR)
        secret, marked = (drawn(f"{side}.png", SECRET_COLOUR, (side, side)) for side in (80, 90))
        pinned = ("Zenda", "Far Inn", "Guy label=Camp", "Xyzzy Lair", "Xyzzy Hidden", "Xyzzy Plato label=Statue")
        pinned += ("label=xyzzy secret", 'label="GM: xyzzy"', 'label="To the Xyzzy Lair"')
        return [
            f"picture add {shown} name=xyzzy-woods",
            "picture rename xyzzy-woods Woods",
            f"picture add {secret} name=Xyzzy secret portrait=Anna",
            f'picture add {marked} name="GM: xyzzy map" portrait=Strelsau',
            f'picture add {unmarked} name=Face portrait="Xyzzy Hidden"',
            'portrait "Xyzzy Lair" Face',
            "portrait Odile Xyzzy",
            "world write Anna ![](xyzzy-woods) ![xyzzy](xyzzy) ![xyzzy [[Zenda]]](GM: xyzzy map) ![xyzzy](removed)",
            f"world write Anna {self._dice.choice(MARKS)} ![xyzzy](face)",
            *(f"pin add Woods {number},50 {words}" for number, words in enumerate(pinned)),
            'scene "Xyzzy Ford"',
            'pin scene Woods 9,9 "Xyzzy Ford"',
        ]

    def filled(self, place: str, kept: bool = True) -> str:
        def word(found: re.Match[str]) -> str:
            if found[0] == "@":
                return self._dice.choice(MARKS)
            if found[0] == "$":
                return self._dice.choice([MARKER, f"**{MARKER}**", f"a {MARKER} b", f"{MARKER.upper()}s"])
            if not kept:
                return "open"
            self.public.append(f"open{len(self.public)}x")
            return self.public[-1]

        return re.sub("[@$~]", word, place)

    def _any(self, places: tuple[str, ...] = SECRET_PLACES) -> str:
        return as_line(self.filled(self._dice.choice(places), kept=False))

    def _name(self, public: str) -> str:
        mark = self._dice.choice(MARKS)
        forms = (f"{public} {mark} {MARKER}", f"{public} ({mark} {MARKER})", f"{public} %%{MARKER}%%")
        return as_line(self._dice.choice(forms))

    def _world(self) -> list[str]:
        return [
            'world add place "Xyzzy Lair" secret=yes pin=-13,41 borders=Ruritania',
            'world add place "GM: the xyzzy cave" pin=-12,45 part-of=Zenda',
            'world add event "Xyzzy Plot" secret=yes year=2370 happened-in=Zenda',
            f"world add event {self._name('The Fair')} year=2360 happened-in=Zenda text={self._any()}",
            f"world add place {self._name('Far Inn')} pin=-14,50 part-of=Zenda text={self._any(NEVER_CLOSED)}",
            'world add person Anna aliases="Annie, GM: xyzzy, xyzzy too" kin="Xyzzy Hidden" see-also="Xyzzy Typo"',
            'world link Anna member-of "Xyzzy Society"',
            f"world set Zenda annotation={self._any()}",
            f"world set Paris annotation={self._any(NEVER_CLOSED)}",
            'world set Plato name="Xyzzy Plato" secret=yes aliases=Xyzzycles',
            f"world rename Strelsau {self._name('Strelsau')}",
            "journal write xyzzy, with [[Anna]] at [[Zenda]]",
            'journal add "Xyzzy Night" involves=Anna text="[[Old Mill]] xyzzy"',
            f"journal add {self._name('Recap')} secret=no date=2027-04-01 text={self._any()}",
            "world write Zenda See [[Xyzzy Night]].",
            "world link Anna xyzzies Zenda back=xyzzied secret",
            'world link Anna "hides the Xyzzy Lair from" Paris',
            f"world link Anna {self._name('aunt')} Rome",
            f"world link Anna visits Rome back={self._name('host')}",
            'world link Anna adores "Xyzzy Hidden"',
            'world link Anna pities "Duke Rupert"',
        ]

    def _cast(self) -> list[str]:
        return [
            'add Odile homeland="Xyzzy Lair" faction=Xyzzyites notes="xyzzy, of [[Zenda]]"',
            'tie Odile "Xyzzy Hidden" 3',
            'tie Odile "Xyzzy Society" 2',
            'tie Odile "Vengeance on Xyzzy" 1',
            f"learn Odile {self._name('Charm')} 1m",
            'learn Odile "GM: xyzzy curse" 1m',
            f"add {self._name('Guy')} homeland={self._name('Zenda')} weapon={self._name('sword')}",
            'add Athos blades faction="Xyzzy Society"',
            'add Rick stunts homeland="Xyzzy Plato"',
            f"trait Rick {self._name('Wit')} 4",
            "note xyzzy",
        ]

    def _table(self) -> list[str]:
        return [
            "join Guy 5",
            "join Odile 4",
            'join "Xyzzy Hidden" 9',
            "duel Guy vs Odile",
            f"condition Guy {self._name('Drunk')}",
            f"timer {self._name('Fuse')} 5m",
            'timer "Xyzzyites meet" 5m',
            'timer "<!-- xyzzy" 5m',
            "timer Tide 5m",
            'cue "Xyzzy Ambush" at 14:30 place=xyzzy crew=xyzzy notes=xyzzy links=Zenda command="note xyzzy"',
            'cue "Xyzzy Poison" 1m after "Xyzzy Ambush" links="Old Mill, Odile"',
            'fire "Xyzzy Ambush"',
        ]


def has_colour(image: QImage, colour: str) -> bool:
    """In a run of several pixels."""
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return bytes(QColor(colour).getRgb()) * 8 in bytes(image.constBits())


def leaks(text: str) -> list[str]:
    return re.findall(f".{{0,40}}{MARKER}.{{0,40}}", text, re.IGNORECASE)
