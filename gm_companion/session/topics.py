"""Every module that declares commands, in the order of the help."""

from gm_companion.features.canon import commands as canon_commands
from gm_companion.features.canon import journal_commands
from gm_companion.features.cast import building_commands, catalogue_commands, merging, sheet_commands
from gm_companion.features.cast import commands as cast_commands
from gm_companion.features.chronicle import commands as chronicle_commands
from gm_companion.features.clock import commands as clock_commands
from gm_companion.features.clock import practice_commands, timer_commands
from gm_companion.features.clock.scenes import commands as scene_commands
from gm_companion.features.clock.scenes import corrections as scene_corrections
from gm_companion.features.crew import commands as crew_commands
from gm_companion.features.cues import commands as cue_commands
from gm_companion.features.cues.importing import commands as cue_file_commands
from gm_companion.features.duels import (
    blades_commands,
    initiative_commands,
    rapier_commands,
    stunts_commands,
    tactics_commands,
)
from gm_companion.features.duels import commands as duels_commands
from gm_companion.features.duels.checks import commands as check_commands
from gm_companion.features.duels.checks import trait_commands
from gm_companion.features.encounters import commands as encounter_commands
from gm_companion.features.events import commands as events_commands
from gm_companion.features.events import night as night_commands
from gm_companion.features.field import ability_commands, affliction_commands, first_aid_commands, wound_commands
from gm_companion.features.field.doubts import commands as doubt_commands
from gm_companion.features.files import commands as files_commands
from gm_companion.features.money import commands as money_commands
from gm_companion.features.pictures import commands as picture_commands
from gm_companion.features.pictures import map_commands
from gm_companion.features.public import commands as public_commands
from gm_companion.features.reference import commands as reference_commands
from gm_companion.features.rosters import commands as rosters_commands
from gm_companion.features.rulings import commands as rulings_commands
from gm_companion.features.rulings import game_commands, house_rule_commands, word_commands
from gm_companion.features.safety import commands as safety_commands
from gm_companion.features.triage import commands as triage_commands
from gm_companion.language.command import register
from gm_companion.printing import commands as print_commands
from gm_companion.printing import handout_commands, running_order

TOPICS = (
    wound_commands,
    first_aid_commands,
    doubt_commands,
    merging,
    triage_commands,
    ability_commands,
    affliction_commands,
    sheet_commands,
    rulings_commands,
    clock_commands,
    scene_commands,
    scene_corrections,
    practice_commands,
    timer_commands,
    cue_commands,
    cue_file_commands,
    cast_commands,
    crew_commands,
    building_commands,
    catalogue_commands,
    events_commands,
    night_commands,
    money_commands,
    safety_commands,
    rosters_commands,
    print_commands,
    running_order,
    initiative_commands,
    encounter_commands,
    duels_commands,
    rapier_commands,
    blades_commands,
    tactics_commands,
    stunts_commands,
    check_commands,
    trait_commands,
    chronicle_commands,
    public_commands,
    reference_commands,
    canon_commands,
    journal_commands,
    picture_commands,
    map_commands,
    handout_commands,
    house_rule_commands,
    game_commands,
    word_commands,
    files_commands,
)


def register_commands() -> None:
    for topic in TOPICS:
        register(topic)
