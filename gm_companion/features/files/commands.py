"""Backups and saving"""

from collections.abc import Sequence

from gm_companion.campaign.gist import gist
from gm_companion.campaign.merging.choices import taking_apart, taking_both, taking_the_file
from gm_companion.campaign.records import Person
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.clashes import Clash
from gm_companion.features.events.late_reports import settle_merged
from gm_companion.features.files.differences import Difference, choices_for, clash_differences, clashes_of
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.file_tasks import FileTask
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.kinds.arguments import Flag, Number, Text, whole_number
from gm_companion.language.newcomers import require_unused
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed

_BACKUP = Number("N", 1, 999_999_999)


@command("backup", also="back up, backup now")
def backup(call: Call) -> str:
    """Take a backup now, which is kept for good. The app also takes backups by itself."""
    call.effect = FileTask("back up")
    return "Take a backup now."


@command("show backups", also="backup list, backups", about=Subject.BACKUPS)
def show_backups(call: Call) -> str:
    """The backups, latest first."""
    call.effect = FileTask("list")
    return "List the backups."


@command("backup preview", _BACKUP, Flag("halt"), example="backup preview 1")
def preview_backup(call: Call, number: int, halt: int = 0) -> str:
    """What restoring a backup would change."""
    call.effect = FileTask("compare", number, halt=bool(halt))
    return f"Show what restoring backup {number} would change."


@command("backup restore", _BACKUP, Flag("halt"), also="revert", example="backup restore 1", backup_before="a restore")
def restore_backup(call: Call, number: int, halt: int = 0) -> str:
    """Put every record back as a backup has it. The time since then counts as play, unless you add `halt`. Undo
    takes the restore back."""
    call.effect = FileTask("restore", number, halt=bool(halt))
    since = "becomes a halt" if halt else "counts as play, unless you add halt"
    return f"Put the campaign back as backup {number} has it. The time since {since}. Undo can take that back."


@command("catch up", backup_before="catching up")
def catch_up(call: Call) -> str:
    """Merge in this laptop's changes, after an older copy or another laptop's has taken the place of the campaign's
    file."""
    call.effect = FileTask("catch up", overruling=call.overruling)
    return "Bring back the changes that this copy lacks."


@command("save as", Text("FILE"), also="save elsewhere", example="save as elsewhere.toml")
def save_as(call: Call, path: str) -> str:
    """Carry on in a new file, with the history and any calls that the disk refused. The old file stays behind."""
    call.effect = FileTask("save as", path=path)
    return f"Carry on in {path}."


@command("take over")
def take_over(call: Call) -> str:
    """Start changing a campaign that you could only read, once whoever had it open has closed it."""
    call.effect = FileTask("take over")
    return "Take the campaign over, if it is free."


@command("show clashes", about=Subject.CLASHES)
def show_clashes(call: Call) -> str:
    """Records that were changed both in the app and in the file, by hand or on another laptop, and how they differ."""
    clashes = clashes_of(call.campaign)
    if not clashes:
        return call.answer("There are no clashes.", {"clashes": []})
    lines = []
    data = []
    for number, clash in enumerate(clashes, 1):
        rows = clash_differences(call.present, clash)
        lines += [f"{number}. {row.what}: {row.first} in the app, {row.second} in the file" for row in rows]
        data.append(
            {
                "number": number,
                "table": clash.table,
                "record": clash.record,
                "differences": [{"what": row.what, "app": row.first, "file": row.second} for row in rows],
                "choices": choices_for(clash),
            }
        )
    lines.append("The app's version is in force until you choose: keep app N, or keep file N.")
    kinds = {clash.kind for clash in clashes}
    if "repeated" in kinds:
        lines.append("If what both recorded really happened twice: keep both N.")
    if "added" in kinds:
        lines.append("Someone added in both is one person with all their calls by keep both N, or two by keep apart N.")
    return call.answer("\n".join(lines), {"clashes": data})


class Clashes(Argument):
    name = "N|all"

    def read(self, reading: Reading) -> list[Clash]:
        word = reading.words.take()[0]
        waiting = clashes_of(reading.call.campaign)
        if word.keyword == "all" or not waiting:
            return waiting
        return [waiting[whole_number(word.text, "N", 1, len(waiting)) - 1]]

    def accept(self, reading: Reading, value: Sequence[Clash]) -> list[Clash]:
        waiting = clashes_of(reading.call.campaign)
        chosen = [clash for clash in waiting if clash in value]
        if len(chosen) < len(value):
            raise Refusal("That clash has been settled, or has changed, meanwhile.")
        if 1 < len(chosen) < len(waiting):
            raise Refusal("Choose for one clash, or for all.")
        return chosen

    def spell(self, reading: Reading, value: Sequence[Clash]) -> str:
        if len(value) != 1:
            return "all"
        return str(clashes_of(reading.call.campaign).index(value[0]) + 1)

    def suggest(self, reading: Reading) -> list[str]:
        return ["all"]


def _chosen(call: Call, clashes: list[Clash] | None, choice: str) -> list[Clash]:
    waiting = clashes_of(call.campaign)
    if not waiting:
        raise Refusal("There are no clashes: the file and the app agree.")
    if not clashes and len(waiting) > 1:
        offers = Offer("Show them", "show clashes"), call.offer("For all of them", "all")
        raise Refusal(f"There are {len(waiting)} clashes. Give a number, or all.", *offers)
    for clash in clashes or waiting:
        if choice not in choices_for(clash):
            possible = listed([f"keep {each}" for each in choices_for(clash)], "or")
            raise Refusal(f"For clash {waiting.index(clash) + 1}, the choice is {possible}.")
    return clashes or waiting


def _settle(call: Call, clashes: list[Clash]) -> None:
    """The calls that the choice has brought in may be from an event that has ended."""
    earlier = call.before.campaign.facts
    settle_merged(call, [fact for fact in call.campaign.facts.values() if fact.id not in earlier])
    call.drop(*clashes)


def _rows(call: Call, clashes: list[Clash]) -> list[Difference]:
    return [row for clash in clashes for row in clash_differences(call.before, clash)]


@command("keep app", Maybe(Clashes()))
def keep_app(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash for the version that was entered in the app."""
    clashes = _chosen(call, clashes, "app")
    call.drop(*clashes)
    kept = [f"{row.what}, {row.first}." for row in _rows(call, clashes)]
    return f"Kept the app's version. {sentences(kept)}".strip()


@command("keep file", Maybe(Clashes()))
def keep_file(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash for the version that came in the file, with the XP, payments and calls that go with it."""
    clashes = _chosen(call, clashes, "file")
    for clash in clashes:
        before = call.campaign
        changes = taking_the_file(before, clash)
        call.apply(changes)
        _, record_id, _, taken = changes[0]
        if clash.table == "characters":
            call.keep_the_past(before, [record_id])
        if clash.table == "events":  # The recoveries have gone with the other ending.
            settle_merged(call, call.campaign.facts.values())
        if isinstance(taken, Person) and not taken.removed:
            require_unused([other for other in call.campaign.everyone if other.id != record_id], [taken])
    _settle(call, clashes)
    kept = [f"{row.what}, {row.second}." for row in _rows(call, clashes)]
    return f"Kept the file's version. {sentences(kept)}".strip()


@command("keep both", Maybe(Clashes()))
def keep_both(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash by counting what each laptop recorded: a payment that really was made twice, say, or the calls
    that each took for one newcomer."""
    clashes = _chosen(call, clashes, "both")
    for clash in clashes:
        call.put(*taking_both(clash, call.new_id))
    _settle(call, clashes)
    return f"Kept both. From the file: {gist(call.campaign, call.changes)}"


@command("keep apart", Maybe(Clashes()))
def keep_apart(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash over someone added on both laptops by making them two people, each with their own calls."""
    clashes = _chosen(call, clashes, "apart")
    told = []
    for clash in clashes:
        second, theirs = taking_apart(call.campaign, clash)
        require_unused(call.campaign.everyone, [second])
        call.put(second, *theirs)
        told.append(f"The file's {call.campaign.name_of(clash.record)} is now {second.name}, no. {second.number}.")
    _settle(call, clashes)
    return f"Kept them apart. {sentences(told)}"
