"""`gm-companion run`: commands a line at a time, and a reply to each."""

import codecs
import io
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gm_companion.features.safety.typed_lines import for_the_log
from gm_companion.language.words import LONGEST_LINE, is_blank
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.session.computer.console import put_out, tell
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.session import Session
from gm_companion.storage.decoding import Decoded, decoded
from gm_companion.storage.disk import LARGEST_FILE, read_bytes

LONGEST_INPUT = 4 * LONGEST_LINE + 8  # In bytes: whatever is cut off at this is too long a command in any encoding.


def script_lines(path: Path) -> Iterable[str]:
    script = decoded(read_bytes(path))
    if script.is_assumed:
        _tell_of_the_encoding(path.name, script)
    return io.StringIO(script.text, newline=None)


def _tell_of_the_encoding(source: str, read: Decoded) -> None:
    tell([f"{source} isn't Unicode, so it is read as {read.encoding}. If that is wrong, save it as UTF-8."])


def standard_input() -> Iterator[str]:
    """Line by line, so that each reply comes before the next command is needed."""
    source = sys.stdin.buffer
    has_told = False
    while line := source.readline(LONGEST_INPUT):
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # A file of PowerShell's: no byte ends a line.
            yield from io.StringIO(decoded(line + source.read(LARGEST_FILE)).text, newline=None)
            return
        read = decoded(line)
        if read.is_assumed and len(line) < LONGEST_INPUT and not has_told:
            _tell_of_the_encoding("Standard input", read)
            has_told = True
        text = read.text
        if len(line) < LONGEST_INPUT or line.endswith(b"\n"):
            yield from io.StringIO(text, newline=None)
            continue
        if not is_blank(text):
            yield text.strip().ljust(LONGEST_LINE, "…") + "…"  # To be refused, and never run in part.
        while line and not line.endswith(b"\n"):  # The rest of it is thrown away.
            line = source.readline(LONGEST_INPUT)


def reply_to(session: Session, line: str) -> dict[str, Any]:
    try:
        outcome = session.run(line)
    except Refusal as refusal:
        return {"ok": False, "message": refusal.message, "data": {}, "offers": offers_data(refusal.offers)}
    except Exception as error:
        message = unexpected(error, f"running “{for_the_log(line)}”")
        return {"ok": False, "message": message, "data": {}, "offers": []}
    entry = f"e{outcome.entry}" if outcome.kind in ("entry", "clock") else None
    offers = offers_data(outcome.offers)
    return {"ok": True, "message": outcome.reply, "data": outcome.data or {}, "entry": entry, "offers": offers}


def offers_data(offers: Iterable[Offer]) -> list[dict[str, str]]:
    return [{"label": each.label, "command": each.line, "kind": each.kind, "result": each.result} for each in offers]


def _print_plainly(line_number: int, reply: dict[str, Any]) -> None:
    offered = [offer["command"] for offer in reply["offers"]]
    if reply["ok"]:
        put_out(reply["message"])
        tell(f"  If need be: {line}" for line in offered)
    else:
        tell([f"Line {line_number}: {reply['message']}"])
        tell(f"  Try: {line}" for line in offered)


def run_script(session: Session, lines: Iterable[str], *, as_json: bool, keep_going: bool) -> bool:
    """Says whether every command was accepted."""
    all_accepted = True
    tell(session.notices())
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            continue
        reply = reply_to(session, line.strip())
        if as_json:
            put_out(json.dumps(reply))
        else:
            _print_plainly(number, reply)
        tell(session.notices())
        all_accepted &= reply["ok"]
        if not reply["ok"] and not keep_going:
            break
    return all_accepted
