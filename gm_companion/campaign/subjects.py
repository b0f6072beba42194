"""What a change, or the answer to a question, is about."""

from enum import StrEnum, auto

from gm_companion.campaign.state import Campaign


class Subject(StrEnum):
    # Those that a change can be about.
    TITLE = auto()
    RULES = auto()  # The house rules, and the campaign's own words.
    CAST = auto()  # Sheets, XP, templates and the catalogue.
    FIELD = auto()  # Wounds, first aid, abilities and the triage plan.
    DOUBTS = auto()  # Which are open.
    TIMERS = auto()
    CUES = auto()
    CLOCK = auto()
    SCENES = auto()  # Their making, naming and closing. A halt is the clock's, and a move the field's.
    DEADLINES = auto()  # What is falling due. Time alone can change it.
    ALARMS = auto()  # Which have been acknowledged.
    DUELS = auto()
    EVENTS = auto()
    MONEY = auto()
    WORLD = auto()
    PICTURES = auto()  # With portraits and pins.
    CHRONICLE = auto()
    CLASHES = auto()
    ROSTERS = auto()
    SAFETY = auto()  # The players' safety notes.
    PUBLIC = auto()  # What the players see; for a change, what has been put up for them.
    # Those that only an answer can be about.
    BACKUPS = auto()
    CHECKLIST = auto()
    HELP = auto()
    SEARCH = auto()
    SITE_MAP = auto()


SUBJECT_OF_TABLE = {
    "campaign": Subject.TITLE,
    "rules": Subject.RULES,
    "words": Subject.RULES,
    "characters": Subject.CAST,
    "skills": Subject.CAST,
    "abilities": Subject.CAST,
    "templates": Subject.CAST,
    "xp": Subject.CAST,
    "crew": Subject.CAST,
    "facts": Subject.FIELD,
    "baselines": Subject.FIELD,
    "triage": Subject.FIELD,
    "walks": Subject.FIELD,
    "doubts": Subject.DOUBTS,
    "timers": Subject.TIMERS,
    "cues": Subject.CUES,
    "firings": Subject.CUES,
    "scenes": Subject.SCENES,
    "clock": Subject.CLOCK,
    "anchors": Subject.CLOCK,
    "seal": Subject.CLOCK,
    "alarms": Subject.ALARMS,
    "initiative": Subject.DUELS,
    "duel": Subject.DUELS,
    "duels": Subject.DUELS,
    "rolls": Subject.DUELS,
    "encounters": Subject.DUELS,
    "screen": Subject.PUBLIC,
    "events": Subject.EVENTS,
    "attendance": Subject.EVENTS,
    "completed": Subject.EVENTS,
    "payments": Subject.MONEY,
    "world": Subject.WORLD,
    "link_names": Subject.WORLD,
    "pictures": Subject.PICTURES,
    "portraits": Subject.PICTURES,
    "pins": Subject.PICTURES,
    "site_map": Subject.PICTURES,
    "notes": Subject.CHRONICLE,
    "clashes": Subject.CLASHES,
    "roster_memory": Subject.ROSTERS,
    "safety_notes": Subject.SAFETY,
}


def subjects_changed(before: Campaign | None, after: Campaign) -> set[Subject]:
    """States share every table that hasn't changed, so no record is compared. With nothing before, all have."""
    if before is None:
        return set(SUBJECT_OF_TABLE.values())
    if before is after:
        return set()
    return {SUBJECT_OF_TABLE[name] for name, table in after.tables.items() if table is not before.tables[name]}
