"""A Lace & Steel character on paper. Abilities are in brief on the front, and in full on the back."""

from gm_companion.campaign.queries.purses import purse_words
from gm_companion.games.lace.sheet_view import AbilityLine, SheetView
from gm_companion.games.markup import (
    Markup,
    beside,
    bold,
    boxes,
    heading,
    joined,
    masthead,
    paragraph,
    pips,
    quiet,
    sized,
    table,
    text,
)
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.text import counted

_MOST_BESIDE = 14  # A longer list has the page's width to itself, and may go over its end.


def severities(hp: int, wound_level: int) -> list[tuple[str, str]]:
    """Which calls give each kind of wound. Some have no Light wounds, and some no Grave."""
    starts = [1, min(wound_level, hp), min(2 * wound_level, hp), hp]
    found = []
    for name, first, after in zip(("Light", "Serious", "Grave"), starts, starts[1:], strict=False):
        if first < after:
            last = "" if after == first + 1 else f" {'or' if after == first + 2 else 'to'} {Blow(after - 1)}"
            found.append((name, f"{Blow(first)}{last}"))
    return [*found, ("Critical", f"{Blow(hp)} or more")]


def _wounds(view: SheetView) -> Markup:
    return joined(text(bold(name), " ", calls) for name, calls in severities(view.hp, view.wound_level))


def _kind(view: SheetView) -> Markup:
    return joined([view.race, view.social_class, view.homeland, view.faction])


def _marks(view: SheetView) -> str:
    return ", ".join([*["Dead"] * view.dead, *(f"{limb} lost" for limb in view.lost_limbs)])


def _pools(view: SheetView) -> list[tuple[str, int]]:
    pools = [("Hit Points", view.hp), ("Fatigue", view.fatigue), ("Drive", view.drive)]
    return pools + [("Technique", view.technique)] * bool(view.technique)


def front(view: SheetView, purse: int) -> Markup:
    lines = [
        _kind(view),
        quiet("Played by ", view.player) if view.player else "",
        bold(_marks(view)) if _marks(view) else "",
    ]
    figures: list[tuple[str, object, object]] = [(title, most, sized(12, pips(most))) for title, most in _pools(view)]
    parts = [
        masthead(view.name, lines, text("No. ", bold(sized(24, view.number)))),
        boxes([*figures, ("Wound Level", view.wound_level, "")]),
        paragraph(quiet("Wounds:  "), _wounds(view), above=5),
    ]
    if view.npc:
        parts += [_calls(view), _ties(view) if view.ties else text(), _skills(view) if view.skills else text()]
    else:
        stats = [(title.replace("Magical Aptitude", "Magic Apt."), value, "") for title, value in view.stats]
        parts += [heading("Statistics"), boxes(stats, 14, above=3, pad=3)]
        long = max(len(view.skills), len(view.ties)) > _MOST_BESIDE
        parts += [_skills(view), _ties(view)] if long else [beside(_skills(view, 0), _ties(view, 0))]
        parts.append(_calls(view))
    parts.append(_abilities(view))
    books = [] if view.npc else [text(bold("XP to spend "), view.xp)]
    books += [text(bold("Purse "), purse_words(purse))] * bool(purse or not view.npc)
    return text(*parts, paragraph(joined(books), above=10))


def _skills(view: SheetView, above: int = 13) -> Markup:
    rows = [
        (text(s.name, quiet(f" ({counted(s.points, 'free point')})" * bool(s.points))), s.level) for s in view.skills
    ]
    return text(heading("Skills", above), table({"Skill": 82, "Level": 18}, rows or [(" ", "")] * 2, centred=1))


def _ties(view: SheetView, above: int = 13) -> Markup:
    rows = [
        (tie.name, "Antipathy" if tie.antipathy else "Tie", text(tie.level, " ", pips(tie.full, tie.full - tie.level)))
        for tie in view.ties
    ]
    return text(
        heading("Ties and Antipathies", above),
        table({"Object": 56, "Kind": 24, "Level": 20}, rows or [(" ", "", "")] * 2),
        paragraph(sized(8, quiet("Burn 3 to 2 for a Hit Point, 2 to 1 for Fatigue, 1 to 0 for Drive."))),
    )


def _calls(view: SheetView) -> Markup:
    known = [call for call in view.calls if call.carried or call.skill != "untrained"]
    rows = [(bold(c.weapon, " (carried)") if c.carried else c.weapon, c.skill, bold(c.call), c.cost) for c in known]
    untrained: dict[str, list[str]] = {}
    for call in (call for call in view.calls if call not in known):
        untrained.setdefault(f"{call.call} for {call.cost}" if call.cost else call.call.lower(), []).append(call.weapon)
    rest = "; ".join(f"{', '.join(weapons).lower()}: {call}" for call, weapons in untrained.items())
    carried = any(call.carried for call in known)
    return text(
        heading("Damage calls"),
        paragraph("Carries: ", view.weapon) if view.weapon and not carried else "",
        table({"Weapon": 32, "Skill": 18, "Call": 16, "Cost": 34}, rows) if rows else "",
        paragraph(sized(8.5, quiet("Untrained. ", rest[:1].upper(), rest[1:], "."))) if rest else "",
    )


def _brief(ability: AbilityLine) -> str:
    """With the game's own mark for a Reaction."""
    return ability.notes.replace("Reaction", "rxn")


def _abilities(view: SheetView) -> Markup:
    rows = [(bold(each.name), each.grade, each.pushed, _brief(each)) for each in view.abilities]
    key = "rxn: a Reaction. It is instant, and its Time Grade is the wait before your next; 1 Fatigue skips the wait."
    return text(
        heading("Abilities"),
        table({"Ability": 36, "Time Grade": 18, "For 1 Drive": 18, "Notes": 28}, rows or [(" ", "", "", "")] * 2),
        paragraph(sized(8, quiet(key))) if any(each.reaction for each in view.abilities) else "",
    )


def back(view: SheetView) -> Markup:
    """Empty if there is nothing to say."""
    parts = [heading("Abilities in full")] * bool(view.abilities)
    for each in view.abilities:
        time = f"Reaction, then a wait of {each.grade}" if each.reaction else f"Takes {each.grade}"
        facts = [
            "Spell" * each.spell,
            "Racial" * each.racial,
            time + (f", or {each.pushed} for 1 Drive" if each.pushed else ""),
            each.lasts and f"Lasts {each.lasts}",
            f"Heals {each.heals} HP" if each.heals else "",
            f"{each.skill} level {each.level}" if each.skill and each.level is not None else "",
            (each.needs and not each.racial and f"Needs {each.needs}") or "",
        ]
        parts.append(paragraph(bold(sized(11, each.name)), "\n", quiet(joined(facts)), above=9, leads=True))
        parts.append(paragraph(each.description, above=1))
        parts.append(
            paragraph(sized(8, quiet("Not from the game's text: ", each.ours)), above=1) if each.ours else text()
        )
    if view.trades:
        parts += [heading("Trade-offs"), paragraph(joined(view.trades))]
    if view.overruled:
        parts += [heading("Allowed by the GM, against the rules"), *map(paragraph, view.overruled)]
    return text(*parts)


def card(view: SheetView) -> tuple[Markup, Markup]:
    """The line under the name, and the rest."""
    figures: list[tuple[str, object, object]] = [
        (title, most, pips(most) if most <= 10 else "") for title, most in _pools(view)
    ]
    call = next((each for each in view.calls if each.carried), None)
    blow = (
        text(" calls " if call.call != "No damage" else ": ", bold(call.call), f" ({call.cost})" * bool(call.cost))
        if call
        else ""
    )
    abilities = (text(bold(each.name), " ", joined([each.grade, _brief(each)], ", ")) for each in view.abilities)
    ties = (f"{tie.name} {tie.level}{' (Antipathy)' * tie.antipathy}" for tie in view.ties)
    return joined([_kind(view), _marks(view)]), text(
        boxes([*figures, ("Wound Lvl", view.wound_level, "")], 12, above=4, pad=1),
        paragraph(_wounds(view)),
        paragraph(view.weapon[:1].upper(), view.weapon[1:], blow),
        paragraph(joined(abilities)),
        paragraph(quiet("Ties: "), joined(ties)) if view.ties else "",
    )
