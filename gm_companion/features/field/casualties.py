"""One character's row in the Field tab's list, and finding characters."""

from collections.abc import Sequence

from gm_companion.campaign.cells import Bar, Cell
from gm_companion.campaign.derived import derived
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_fallen_extra
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.campaign.queries.outlook import doings, hindrances
from gm_companion.campaign.queries.scenes import halt_note, scene_name
from gm_companion.campaign.records import Character, Person, Sheet_co
from gm_companion.campaign.state import Campaign
from gm_companion.rules.lace.afflictions import coming_death
from gm_companion.rules.lace.condition import Condition, Status
from gm_companion.rules.lace.wounds import Location, Wound
from gm_companion.rules.text import unmarked
from gm_companion.rules.time_grades import countdown, whole_seconds

STATUS_TONES: dict[Status, str] = {
    "standing": "",
    "down": "warning",
    "dying": "danger",
    "death-due": "danger",
    "dead": "muted",
}
_STATES = {"down": "▼ knocked out", "death-due": "✖ DUE", "dead": "† dead"}
_LAST_MINUTE = 60_000


def filtered(cast: Sequence[Person[Sheet_co]], text: str) -> Sequence[Person[Sheet_co]]:
    """Those with this in their number, name, player or place."""
    wanted = unmarked(text)
    if not wanted:
        return cast
    return [who for who in cast if wanted in unmarked(f"{who.number} {who.name} {who.player} {who.place}")]


def casualty_cells(present: Present, character_id: str) -> list[Cell]:
    """Number, name, HP, state and wounds. The number's tone is that of the whole row."""
    character = present.campaign.characters[character_id]
    who = present.condition(character_id)
    status = who.status
    state = _state_cell(present, character, who, status)
    is_at_stake = state.tone == "danger"
    is_out = who.dead or is_fallen_extra(present, character)
    name = Cell(character.name, "muted" if is_out else "", bold=is_at_stake, name=True)
    if character_id in in_doubt(present.campaign):
        name = name._replace(text=f"{character.name} (doubt)", tone="warning", bold=True)
    elif character.provisional:
        name = name._replace(text=f"{character.name} ?")
    return [
        Cell(str(character.number), "danger" if is_at_stake else "muted", digits=True),
        name,
        Cell(f"{who.hp}/{who.sheet.max_hp}", "muted" if is_out else STATUS_TONES[status], digits=True),
        state,
        Cell("", "muted") if is_out else _windows_cell(present, character, who),
    ]


def _state_cell(present: Present, character: Character, who: Condition, status: Status) -> Cell:
    if is_fallen_extra(present, character):
        return Cell("† fallen", "muted")
    if status == "dying" and (death := coming_death(who)):
        mark = "■" if present.is_stopped(who.clock) else "●"
        return Cell(f"{mark} DYING {countdown(present.left(death.at, who.clock))}", "danger", bold=True)
    if status == "standing" and who.afflictions:
        return Cell("◆ afflicted", "warning")
    tone = STATUS_TONES[status]
    return Cell(_STATES.get(status, status), tone or "muted", bold=tone == "danger")


def _windows_cell(present: Present, character: Character, who: Condition) -> Cell:
    """A bar for each wound that wants first aid, and where they lie. With none, what they do and what hinders them."""
    if not who.wanting_aid:
        return Cell(", ".join([*doings(present, who), *hindrances(who)]), "muted")
    bars = tuple(_bar(present, who, wound) for wound in who.wanting_aid)
    return Cell(_whereabouts(present, character, who), "muted", bars=bars)


def _whereabouts(present: Present, character: Character, who: Condition) -> str:
    if present.secrets_hidden:  # A place or a scene may be a secret.
        return ""
    if who.status != "dying":  # Their row is under their scene's heading.
        return character.place
    return halt_note(present, who.clock) or character.place or scene_name(present.campaign, who.scene)


def _bar(present: Present, who: Condition, wound: Wound) -> Bar:
    left = present.until(wound.closes, who.clock)
    fraction = round(max(0.0, left / max(1, wound.closes - wound.struck)), 2)
    caption = f"{wound.blow.code.upper()} {countdown(whole_seconds(left))}"
    if wound.treatment:
        return Bar(f"+{caption}", fraction, "good")
    if wound.bleeding or left <= _LAST_MINUTE:
        return Bar(caption, fraction, "danger")
    return Bar(caption, fraction, "warning")


def places_in_use(present: Present) -> list[str]:
    return _places(present.campaign)


@derived("characters")
def _places(campaign: Campaign) -> list[str]:
    return sorted({character.place for character in campaign.cast} - {""})


def damage_by_location(who: Condition) -> dict[Location, int]:
    damage: dict[Location, int] = {}
    for wound in who.wounds:
        damage[wound.blow.location] = damage.get(wound.blow.location, 0) + wound.left
    return damage
