"""The tables and keys of the first release, which kept and ignored any other. This list must never grow.

A file from then may use any other name for something of the GM's own, so what we have named since is ours only where
it reads as ours. Where it doesn't, it is left as it is, and ours is written beside it under the prefix.
"""

from functools import lru_cache

PREFIX = "app_"
FIRST_TABLES = frozenset(
    ["campaign", "rules", "characters", "timers", "initiative", "duel", "duels", "alarms", "anchors", "clock", "facts"]
)
# By the last part of each struct's package, and its name.
FIRST_KEYS = {
    "campaign.Title": ("name practice"),
    "campaign.Rule": ("id name value at"),
    "lace.Sheet": (
        "race class strength endurance dexterity reason intuition drive charisma magic hp fatigue "
        "wound_level technique weapon xp abilities ties game id name number player place "
        "provisional removed"
    ),
    "lace.Ability": ("name seconds reaction heals"),
    "lace.Tie": ("name level antipathy"),
    "blades.Sheet": (
        "skill dexterity strength endurance acrobatics luck missile weapon length improvised "
        "offhand offhand_skill offhand_improvised armour helmet trained fudge_points wounds "
        "exhaustion dropped dropped_offhand game id name number player place provisional removed"
    ),
    "stunts.Sheet": ("gear mooks traits wounds game id name number player place provisional removed"),
    "stunts.Trait": ("name level item"),
    "stunts.Wound": ("ranks out social"),
    "campaign.Timer": ("id at name seconds real"),
    "rules.Board": ("seats turn round"),
    "rules.Seat": ("who score conditions"),
    "rules.Mark": ("name last_round"),
    "campaign.Focus": ("fighter tabletop"),
    "blades.Duel": ("id sides rounds margin bonus acrobatic may_grab close_quarters closed winner log game"),
    "blades.Side": ("members stance"),
    "blades.Member": ("who joined prone subdued withdrawn acrobatics spotted struck fresh_wound"),
    "blades.Beat": ("text position"),
    "stunts.Duel": ("id sides contested social terrain stunts rounds margin closed winner log game"),
    "stunts.Stunt": ("who trait source round"),
    "campaign.Alarms": ("acknowledged"),
    "campaign.Anchor": ("id at utc"),
    "campaign.Halt": ("id at until kind"),
    "campaign.Go": ("id at kind"),
    "campaign.Advance": ("id at seconds kind"),
    "campaign.Dawn": ("id at kind"),
    "lace.Hit": ("id at who overruled grade location kind"),
    "lace.Treat": ("id at who overruled wound cauterise medic seconds heals singles_only pushes kind"),
    "lace.Heal": ("id at who overruled points wound kind"),
    "lace.Resist": ("id at who overruled wound kind"),
    "lace.Dead": ("id at who overruled kind"),
    "lace.Spare": ("id at who overruled kind"),
    "lace.Depart": ("id at who overruled kind"),
    "lace.Work": ("id at who overruled ability seconds pushes kind"),
    "lace.React": ("id at who overruled ability seconds pays kind"),
    "lace.Rest": ("id at who overruled kind"),
    "lace.Stop": ("id at who overruled kind"),
    "lace.Spend": ("id at who overruled pool points kind"),
    "lace.Restore": ("id at who overruled pool points kind"),
    "lace.Set": ("id at who overruled pool points kind"),
    "lace.Burn": ("id at who overruled tie levels kind"),
    "lace.Retie": ("id at who overruled tie level kind"),
    "lace.Duel": ("id at who overruled foe first_blood kind"),
    "lace.Touch": ("id at who overruled grade result kind"),
    "lace.Desperate": ("id at who overruled kind"),
    "lace.End": ("id at who overruled won kind"),
    "storage.Stamp": ("format id journal entries as_of"),
}


def first_keys(kind: type) -> list[str] | None:
    """None for a kind of record that has come since."""
    keys = FIRST_KEYS.get(f"{kind.__module__.split('.')[-2]}.{kind.__name__}")
    return None if keys is None else keys.split()


@lru_cache(maxsize=4096)
def without_prefix(name: str) -> str:
    while name.startswith(PREFIX):
        name = name.removeprefix(PREFIX)
    return name
