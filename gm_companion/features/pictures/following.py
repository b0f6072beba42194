"""Keeping pins and portraits true when what they belong to is renamed or removed."""

from msgspec.structs import replace

from gm_companion.campaign.records import Change, Person
from gm_companion.features.canon.articles import Reader
from gm_companion.features.pictures.views import public_label
from gm_companion.language.call import Call
from gm_companion.rules.text import counted


def follow_removals(call: Call) -> None:
    """After any command. A later namesake must not inherit a portrait or a pin, nor a lost secret uncover one."""
    tables = call.campaign.tables
    if call.kind not in (None, "entry") or not (tables["portraits"] or tables["pins"]):
        return
    if not any(map(_may_lose_a_name, call.changes)):
        return
    before = Reader(call.before.campaign)
    after = Reader(call.campaign)

    def has_gone(target: str) -> bool:
        return after.reference(target).missing and not before.reference(target).missing

    call.drop(*(portrait for portrait in tables["portraits"].values() if has_gone(portrait.id)))
    if orphans := [pin for pin in tables["pins"].values() if pin.to and has_gone(pin.to)]:
        call.drop(*orphans)
        call.remarks.append(f"{counted(len(orphans), 'pin')} came off the maps too.")
    _keep_labels_secret(call)


def _may_lose_a_name(change: Change) -> bool:
    if change.table not in ("world", "characters") or change.before is None:
        return False
    if change.after is None or (isinstance(change.after, Person) and change.after.removed):
        return True
    return any(getattr(change.before, key, None) != getattr(change.after, key, None) for key in ("name", "aliases"))


def _keep_labels_secret(call: Call) -> None:
    """A label is kept from the players while it names a secret, so it would show once that name has gone."""
    labelled = [pin for pin in call.campaign.tables["pins"].values() if pin.label]
    were_secret = [pin for pin in labelled if not public_label(call.before.campaign, pin)]
    call.put(*(replace(pin, secret=True) for pin in were_secret if public_label(call.campaign, pin)))
