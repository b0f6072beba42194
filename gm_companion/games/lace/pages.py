"""A Lace & Steel character on paper. Abilities are in brief on the front, and in full on the back."""

from gm_companion.campaign.queries.purses import purse_words
from gm_companion.games.lace.crib import lace_crib, severities
from gm_companion.games.lace.sheet_view import AbilityLine, CallLine, SheetView, SkillLine, TieLine
from gm_companion.games.markup import (
    Box,
    Markup,
    beside,
    bold,
    boxes,
    heading,
    joined,
    paragraph,
    pips,
    quiet,
    sized,
    table,
    text,
)
from gm_companion.games.pages import Pages, PrintedPerson, sheet_heading
from gm_companion.rules.house import HouseRules
from gm_companion.rules.text import counted

_MOST_BESIDE = 14  # A longer list has the page's width to itself, and may go over its end.
_MOST_PIPS_ON_A_CARD = 10
_REACTION_KEY = (
    "rxn: a Reaction. It is instant, and its Time Grade is the wait before your next; 1 Fatigue skips the wait."
)


class LacePages(Pages):
    def front(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        view = _view(subject)
        figures = [Box(title, most, sized(12, pips(most))) for title, most in _pools(view)]
        return text(
            sheet_heading(view.name, view.number, _kind(view), view.player, _marks(view)),
            boxes([*figures, Box("Wound Level", view.wound_level)]),
            paragraph(quiet("Wounds:  "), _wounds(view), above=5),
            _short_form(view) if view.npc else _long_form(view),
            _abilities(view),
            _xp_and_purse(view, subject.purse),
        )

    def back(self, subject: PrintedPerson) -> Markup:
        view = _view(subject)
        parts = []
        if view.abilities:
            parts += [heading("Abilities in full"), *map(_ability_in_full, view.abilities)]
        if view.trades:
            parts += [heading("Trade-offs"), paragraph(joined(view.trades))]
        if view.overruled:
            parts += [heading("Allowed by the GM, against the rules"), *map(paragraph, view.overruled)]
        return text(*parts)

    def caption(self, subject: PrintedPerson) -> Markup:
        view = _view(subject)
        return joined([_kind(view), _marks(view)])

    def card(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        view = _view(subject)
        figures = []
        for title, most in _pools(view):
            marks = pips(most) if most <= _MOST_PIPS_ON_A_CARD else ""
            figures.append(Box(title, most, marks))
        abilities = [text(bold(each.name), " ", joined([each.grade, _brief(each)], ", ")) for each in view.abilities]
        parts = [
            boxes([*figures, Box("Wound Lvl", view.wound_level)], 12, above=4, pad=1),
            paragraph(_wounds(view)),
            paragraph(_capitalised(view.weapon), _carried_call(view)),
            paragraph(joined(abilities)),
        ]
        if view.ties:
            parts.append(paragraph(quiet("Ties: "), joined(map(_tie_in_brief, view.ties))))
        return text(*parts)

    def crib(self, rules: HouseRules) -> Markup:
        return lace_crib(rules)


def _view(subject: PrintedPerson) -> SheetView:
    assert subject.view
    return subject.view


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _wounds(view: SheetView) -> Markup:
    return joined(text(bold(name), " ", calls) for name, calls in severities(view.hp, view.wound_level))


def _kind(view: SheetView) -> Markup:
    return joined([view.race, view.social_class, view.homeland, view.faction])


def _marks(view: SheetView) -> str:
    """What has happened to them for good."""
    marks = [f"{limb} lost" for limb in view.lost_limbs]
    if view.dead:
        marks.insert(0, "Dead")
    return ", ".join(marks)


def _pools(view: SheetView) -> list[tuple[str, int]]:
    pools = [("Hit Points", view.hp), ("Fatigue", view.fatigue), ("Drive", view.drive)]
    if view.technique:
        pools.append(("Technique", view.technique))
    return pools


def _short_form(view: SheetView) -> Markup:
    parts = [_calls(view)]
    if view.ties:
        parts.append(_ties(view))
    if view.skills:
        parts.append(_skills(view))
    return text(*parts)


def _long_form(view: SheetView) -> Markup:
    stats = [Box(title.replace("Magical Aptitude", "Magic Apt."), value) for title, value in view.stats]
    if max(len(view.skills), len(view.ties)) > _MOST_BESIDE:
        lists = text(_skills(view), _ties(view))
    else:
        lists = beside(_skills(view, above=0), _ties(view, above=0))
    return text(heading("Statistics"), boxes(stats, 14, above=3, pad=3), lists, _calls(view))


def _xp_and_purse(view: SheetView, purse: int) -> Markup:
    parts = []
    if not view.npc:
        parts.append(text(bold("XP to spend "), view.xp))
    if purse or not view.npc:
        parts.append(text(bold("Purse "), purse_words(purse)))
    return paragraph(joined(parts), above=10)


def _skills(view: SheetView, above: int = 13) -> Markup:
    rows = [(_skill_name(skill), skill.level) for skill in view.skills]
    return text(heading("Skills", above), table({"Skill": 82, "Level": 18}, rows, centred=1, blank_rows=2))


def _skill_name(skill: SkillLine) -> Markup:
    if not skill.points:
        return text(skill.name)
    return text(skill.name, quiet(f" ({counted(skill.points, 'free point')})"))


def _ties(view: SheetView, above: int = 13) -> Markup:
    rows = []
    for tie in view.ties:
        kind = "Antipathy" if tie.antipathy else "Tie"
        rows.append((tie.name, kind, text(tie.level, " ", pips(tie.full, tie.full - tie.level))))
    return text(
        heading("Ties and Antipathies", above),
        table({"Object": 56, "Kind": 24, "Level": 20}, rows, blank_rows=2),
        paragraph(sized(8, quiet("Burn 3 to 2 for a Hit Point, 2 to 1 for Fatigue, 1 to 0 for Drive."))),
    )


def _tie_in_brief(tie: TieLine) -> str:
    words = f"{tie.name} {tie.level}"
    return f"{words} (Antipathy)" if tie.antipathy else words


def _calls(view: SheetView) -> Markup:
    known = [call for call in view.calls if call.carried or call.skill != "untrained"]
    untrained = [call for call in view.calls if call not in known]
    parts = [heading("Damage calls")]
    if view.weapon and not any(call.carried for call in known):
        parts.append(paragraph("Carries: ", view.weapon))
    if known:
        parts.append(table({"Weapon": 32, "Skill": 18, "Call": 16, "Cost": 34}, map(_call_row, known)))
    if untrained:
        parts.append(paragraph(sized(8.5, quiet("Untrained. ", _untrained_words(untrained), "."))))
    return text(*parts)


def _call_row(call: CallLine) -> tuple[str, ...]:
    weapon = bold(call.weapon, " (carried)") if call.carried else call.weapon
    return weapon, call.skill, bold(call.call), call.cost


def _untrained_words(calls: list[CallLine]) -> str:
    """Weapons that give the same call at the same cost go together."""
    weapons_by_call: dict[str, list[str]] = {}
    for call in calls:
        words = f"{call.call} for {call.cost}" if call.cost else call.call.lower()
        weapons_by_call.setdefault(words, []).append(call.weapon.lower())
    groups = [f"{', '.join(weapons)}: {words}" for words, weapons in weapons_by_call.items()]
    return _capitalised("; ".join(groups))


def _carried_call(view: SheetView) -> Markup:
    """To follow the weapon's name."""
    call = next((each for each in view.calls if each.carried), None)
    if not call:
        return text()
    joint = ": " if call.call == "No damage" else " calls "
    cost = f" ({call.cost})" if call.cost else ""
    return text(joint, bold(call.call), cost)


def _brief(ability: AbilityLine) -> str:
    """With the game's own mark for a Reaction."""
    return ability.notes.replace("Reaction", "rxn")


def _abilities(view: SheetView) -> Markup:
    rows = [(bold(each.name), each.grade, each.pushed, _brief(each)) for each in view.abilities]
    columns = {"Ability": 36, "Time Grade": 18, "For 1 Drive": 18, "Notes": 28}
    parts = [heading("Abilities"), table(columns, rows, blank_rows=2)]
    if any(each.reaction for each in view.abilities):
        parts.append(paragraph(sized(8, quiet(_REACTION_KEY))))
    return text(*parts)


def _ability_in_full(ability: AbilityLine) -> Markup:
    parts = [
        paragraph(bold(sized(11, ability.name)), "\n", quiet(joined(_particulars(ability))), above=9, leads=True),
        paragraph(ability.description, above=1),
    ]
    if ability.ours:
        parts.append(paragraph(sized(8, quiet("Not from the game's text: ", ability.ours)), above=1))
    return text(*parts)


def _particulars(ability: AbilityLine) -> list[str]:
    found = []
    if ability.spell:
        found.append("Spell")
    if ability.racial:
        found.append("Racial")
    time = f"Reaction, then a wait of {ability.grade}" if ability.reaction else f"Takes {ability.grade}"
    if ability.pushed:
        time += f", or {ability.pushed} for 1 Drive"
    found.append(time)
    if ability.lasts:
        found.append(f"Lasts {ability.lasts}")
    if ability.heals:
        found.append(f"Heals {ability.heals} HP")
    if ability.skill and ability.level is not None:
        found.append(f"{ability.skill} level {ability.level}")
    if ability.needs and not ability.racial:
        found.append(f"Needs {ability.needs}")
    return found
