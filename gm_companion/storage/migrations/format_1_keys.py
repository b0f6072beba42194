"""Every key that format 1 knew. These lists must never change.

A record's place is its table, with its `kind` or `game` after a colon, and the key of any record inside after a dot.
"""

_PERSON = "game id name number player place provisional removed"
_LACE = (
    "race class strength endurance dexterity reason intuition drive charisma magic hp fatigue wound_level technique "
    f"weapon xp abilities ties {_PERSON}"
)
_TIMED = "id at kind"
_FACT = f"{_TIMED} who overruled"
_PERSON_IF_THEY_READ = "hidden notes homeland faction"
_LACE_IF_THEY_READ = f"skills trades overruled npc {_PERSON_IF_THEY_READ}"

# A slip in one of these stopped the file from opening.
TABLES = frozenset(
    ["rules", "characters", "timers", "initiative", "duel", "duels", "alarms", "anchors", "clock", "facts"]
)
KEYS = {
    "campaign": "name practice format id journal entries as_of",
    "rules": "id name value at",
    "characters:lace": _LACE,
    "characters:lace.abilities": "name seconds reaction heals",
    "characters:lace.ties": "name level antipathy",
    "characters:lace.skills": "name level free spent",
    "characters:lace.trades": "up down points",
    "characters:blades": (
        "skill dexterity strength endurance acrobatics luck missile weapon length improvised offhand offhand_skill "
        f"offhand_improvised armour helmet trained fudge_points wounds exhaustion dropped dropped_offhand {_PERSON}"
    ),
    "characters:stunts": f"gear mooks traits wounds {_PERSON}",
    "characters:stunts.traits": "name level item",
    "characters:stunts.wounds": "ranks out social",
    "skills": "id name stats description ours removed",
    "skills.stats": "name level",
    "abilities": "id name seconds skills after race reaction spell lasts heals description ours removed",
    "abilities.skills": "name level",
    "templates": "id name npc notes homeland faction hidden",
    "templates.npc": _LACE,
    "templates.npc.abilities": "name seconds reaction heals",
    "templates.npc.ties": "name level antipathy",
    "templates.npc.skills": "name level free spent",
    "templates.npc.trades": "up down points",
    "world": (
        "id amends book_name book_kind name kind aliases secret year last_year longitude latitude links text annotation"
    ),
    "world.links": "type to secret struck",
    "link_names": "id name means",
    "events": "id at name until ended_by ties",
    "events.ties": "who tie level",
    "attendance": "id at event who leaving",
    "completed": "id at seconds done",
    "completed.done": "name who after",
    "xp": "id at who points reason bought refunded",
    "xp.bought": "kind name point new",
    "payments": "id at farthings payer payee reason",
    "timers": "id at name seconds real",
    "initiative": "seats turn round",
    "initiative.seats": "who score conditions",
    "initiative.seats.conditions": "name last_round",
    "duel": "fighter tabletop",
    "duels:blades": "id sides rounds margin bonus acrobatic may_grab close_quarters closed winner log game",
    "duels:blades.sides": "members stance",
    "duels:blades.sides.members": "who joined prone subdued withdrawn acrobatics spotted struck fresh_wound",
    "duels:blades.log": "text position",
    "duels:stunts": "id sides contested social terrain stunts rounds margin closed winner log game",
    "duels:stunts.terrain": "name level item",
    "duels:stunts.stunts": "who trait source round",
    "alarms": "acknowledged",
    "triage": "walk first wound",
    "clashes": "id table record app file",
    "anchors": "id at utc",
    "seal": "at last line shift timers",
    "seal.timers": "id when play",
    "baselines": (
        "id hp_lost fatigue_spent drive_spent dead wounds felled due task cooldown_ends resting_since ties bout effects"
    ),
    "baselines.wounds": (
        "id when struck shuts left grade location severity open treated bleeding severed shock_until until_dawn "
        "ignored_until aid_ends aid_heals medic"
    ),
    "baselines.felled": "play wound bleed",
    "baselines.due": "play wound bleed",
    "baselines.task": "name ends patient wound targets",
    "baselines.ties": "name level",
    "baselines.bout": "id first foe first_blood spent desperate desperate_ends over winner",
    "baselines.effects": "name source ends begins",
    "clock:halt": f"{_TIMED} until",
    "clock:go": _TIMED,
    "clock:advance": f"{_TIMED} seconds",
    "clock:dawn": _TIMED,
    "facts:hit": f"{_FACT} grade location",
    "facts:treat": f"{_FACT} wound cauterise medic seconds heals singles_only pushes",
    "facts:heal": f"{_FACT} points wound",
    "facts:resist": f"{_FACT} wound",
    "facts:dead": _FACT,
    "facts:spare": _FACT,
    "facts:depart": _FACT,
    "facts:recover": f"{_FACT} routine",
    "facts:improve": f"{_FACT} stat",
    "facts:work": f"{_FACT} ability seconds pushes",
    "facts:react": f"{_FACT} ability seconds pays",
    "facts:dispel": f"{_FACT} effect",
    "facts:rest": _FACT,
    "facts:stop": _FACT,
    "facts:spend": f"{_FACT} pool points",
    "facts:restore": f"{_FACT} pool points",
    "facts:set": f"{_FACT} pool points",
    "facts:burn": f"{_FACT} tie levels",
    "facts:retie": f"{_FACT} tie level",
    "facts:duel": f"{_FACT} foe first_blood",
    "facts:touch": f"{_FACT} grade result",
    "facts:desperate": _FACT,
    "facts:end": f"{_FACT} won",
}

# These were the app's only where their value read as the app's. Elsewhere they were the GM's own, and the app's were
# written beside them with `app_` in front.
TABLES_IF_THEY_READ = frozenset(place for place in KEYS if place.isidentifier()) - TABLES - {"campaign"}
KEYS_IF_THEY_READ = {
    "characters:lace": _LACE_IF_THEY_READ,
    "characters:lace.abilities": "skill level",
    "characters:blades": _PERSON_IF_THEY_READ,
    "characters:stunts": _PERSON_IF_THEY_READ,
    "templates.npc": _LACE_IF_THEY_READ,
    "templates.npc.abilities": "skill level",
    "timers": "hidden",
    "facts:work": "targets lasts",
    "facts:react": "targets lasts",
}
