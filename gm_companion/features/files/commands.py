"""Backups and saving"""

from gm_companion.campaign.merge import taking_the_file
from gm_companion.campaign.records import Person
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.clashes import Clash
from gm_companion.features.files.differences import clash_differences, clashes_of
from gm_companion.language.arguments import Flag, Number, Text, whole_number
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.file_tasks import FileTask
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.newcomers import require_unused
from gm_companion.rules.refusal import Offer, Refusal

_BACKUP = Number("N", 1, 999_999_999)


@command("backup", also="back up, backup now")
def backup(call: Call) -> str:
    """Take a backup now, which is never thinned out. Others are taken by themselves."""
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
    """After another copy has taken the file's place, such as an older one or one from another laptop: merge in the
    changes that it lacks."""
    call.effect = FileTask("catch up", overruling=call.overruling)
    return "Bring back the changes that this copy lacks."


@command("save as", Text("FILE"), also="save elsewhere", example="save as elsewhere.toml")
def save_as(call: Call, path: str) -> str:
    """Carry on in a new file, with the history and any calls that the disk refused. The old file stays behind."""
    call.effect = FileTask("save as", path=path)
    return f"Carry on in {path}."


@command("take over")
def take_over(call: Call) -> str:
    """Become the one who may change the campaign, once whoever had it has closed it."""
    call.effect = FileTask("take over")
    return "Take the campaign over, if it is free."


@command("show clashes", about=Subject.CLASHES)
def show_clashes(call: Call) -> str:
    """Records that were changed both in the app and in the file, by hand or on another laptop, and how they differ."""
    lines, data = [], []
    for number, clash in enumerate(clashes_of(call.campaign), 1):
        rows = clash_differences(call.present, clash)
        lines += [f"{number}. {row.what}: {row.first} in the app, {row.second} in the file" for row in rows]
        differences = [{"what": row.what, "app": row.first, "file": row.second} for row in rows]
        data.append({"number": number, "table": clash.table, "record": clash.record, "differences": differences})
    advice = "The app's version is in force until you choose: keep app N, or keep file N."
    return call.answer("\n".join([*lines, advice]) if data else "There are no clashes.", {"clashes": data})


class Clashes(Argument):
    name = "N|all"

    def read(self, reading: Reading) -> list[Clash]:
        word, clashes = reading.words.take()[0], clashes_of(reading.call.campaign)
        if word.keyword == "all" or not clashes:
            return clashes
        return [clashes[whole_number(word.text, "N", 1, len(clashes)) - 1]]

    def suggest(self, reading: Reading) -> list[str]:
        return ["all"]


def _chosen(call: Call, clashes: list[Clash] | None) -> list[Clash]:
    waiting = clashes_of(call.campaign)
    if not waiting:
        raise Refusal("There are no clashes: the file and the app agree.")
    if not clashes and len(waiting) > 1:
        offers = Offer("Show them", "show clashes"), call.offer("For all of them", "all")
        raise Refusal(f"There are {len(waiting)} clashes. Give a number, or all.", *offers)
    return clashes or waiting


def _kept(call: Call, clashes: list[Clash], whose: str) -> str:
    call.drop(*clashes)
    rows = [row for clash in clashes for row in clash_differences(call.before, clash)]
    kept = [f"{row.what}, {row.first if whose == 'app' else row.second}." for row in rows]
    return f"Kept the {whose}'s version. {sentences(kept)}".strip()


@command("keep app", Maybe(Clashes()))
def keep_app(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash for the version that was entered in the app."""
    return _kept(call, _chosen(call, clashes), "app")


@command("keep file", Maybe(Clashes()))
def keep_file(call: Call, clashes: list[Clash] | None = None) -> str:
    """Settle a clash for the version that came in the file."""
    clashes = _chosen(call, clashes)
    for clash in clashes:
        before = call.campaign
        change = taking_the_file(before, clash)
        call.apply([change])
        if change.table == "characters":
            call.keep_the_past(before, [change.id])
        if isinstance(change.after, Person) and not change.after.removed:
            require_unused([other for other in call.campaign.everyone if other.id != change.id], [change.after])
    return _kept(call, clashes, "file")
