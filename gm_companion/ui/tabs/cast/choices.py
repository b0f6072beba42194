"""What the Cast tab's drop-down lists offer."""

from collections.abc import Iterable

from gm_companion.campaign.state import Campaign
from gm_companion.rules.blades.sheet import LEVELS
from gm_companion.rules.lace.sheet import RACES, STAT_TITLES
from gm_companion.rules.time_grades import TIME_GRADES
from gm_companion.ui.widgets.inputs import Pick, as_is

RACE_CHOICES = [(race.title(), race) for race in RACES]
STAT_CHOICES = [(title, stat) for stat, title in STAT_TITLES.items()]
WEAPON_CHOICES = as_is(("", "rapier", "cutlass", "sabre", "polearm", "zweihander", "knife", "staff", "axe"))
GRADE_CHOICES = [(grade.name, grade.seconds) for grade in TIME_GRADES]
LEVEL_CHOICES = [(level.title(), level) for level in LEVELS]


def tie_choices(campaign: Campaign) -> list[tuple[str, str]]:
    """What others have Ties to, then the factions, then the cast."""
    objects = [tie.name for who in campaign.cast for tie in who.sheet.ties]
    objects += [who.faction for who in campaign.cast if who.faction]
    objects += [who.name for who in campaign.cast]
    return as_is(dict.fromkeys(objects))


def offer_while_typing(pick: Pick, choices: Iterable[tuple[str, str]]) -> None:
    """Change a list's choices without disturbing what is being typed in its box."""
    typing = pick.currentText()
    pick.offer(choices)
    if pick.currentText() != typing:
        pick.setEditText(typing)
