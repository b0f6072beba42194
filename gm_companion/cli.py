"""The `gm-companion` command."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from gm_companion import __version__
from gm_companion.app.clocks import Clock, DrivenClock, SystemClock
from gm_companion.app.errors import unexpected
from gm_companion.app.script import run_script, tell
from gm_companion.app.session import Session
from gm_companion.campaign.moment import to_milliseconds
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.files import decoded, read_bytes
from gm_companion.storage.store import create_campaign, title_for

REFUSED, CANNOT_OPEN = 1, 2


def _instant(text: str) -> int:
    try:
        when = datetime.fromisoformat(text)
        if 1971 <= when.year <= 8000:
            return to_milliseconds(when)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"“{text}” is not a local time such as 2027-05-01T14:00:00")


def _parser(verb: str) -> argparse.ArgumentParser:
    if verb == "run":
        parser = argparse.ArgumentParser("gm-companion run", description="Run commands, one a line. Try: help")
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
        parser.add_argument("script", type=Path, nargs="?", metavar="SCRIPT", help="standard input if left out")
        parser.add_argument("--new", action="store_true", help="create the campaign first")
        parser.add_argument("--json", action="store_true", help="one JSON object for each command")
        parser.add_argument("--keep-going", action="store_true", help="carry on after a refused command")
        parser.add_argument(
            "--rehearse", type=_instant, metavar="INSTANT", help="start at this local time; only `wait` moves it"
        )
    elif verb == "new":
        parser = argparse.ArgumentParser("gm-companion new", description="Create an empty campaign.")
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    else:
        parser = argparse.ArgumentParser(
            "gm-companion",
            usage="%(prog)s [CAMPAIGN.toml]\n       %(prog)s new CAMPAIGN.toml\n"
            "       %(prog)s run CAMPAIGN.toml [SCRIPT]",
            description="Open the window, create a campaign, or run commands on one. `run --help` gives its flags.",
        )
        parser.add_argument("campaign", type=Path, nargs="?", metavar="CAMPAIGN.toml", help="the last one if left out")
        parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A console that can't show a name mustn't stop the command.
    verb = words.pop(0) if words[:1] in (["run"], ["new"]) else ""
    options = _parser(verb).parse_intermixed_args(words)
    try:
        if verb == "run":
            return _run(options)
        if verb == "new":
            create_campaign(options.campaign, title_for(options.campaign))
            print(f"Created {options.campaign}.")
            return 0
        return _open_window(options.campaign)
    except Refusal as refusal:
        tell([refusal.message])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again on its way out.
        return REFUSED
    except Exception as error:
        tell([unexpected(error)])
    return CANNOT_OPEN


def _run(options: argparse.Namespace) -> int:
    rehearsing = options.rehearse is not None
    lines = _standard_input() if options.script in (None, Path("-")) else _script(options.script)
    if options.new:
        create_campaign(options.campaign, title_for(options.campaign, practice=rehearsing))
    clock: Clock = DrivenClock(options.rehearse) if rehearsing else SystemClock()
    with Session(options.campaign, clock) as session:
        if rehearsing and not session.campaign.title.practice:
            raise Refusal(f"{options.campaign} is a real campaign. --rehearse works only on one that was made with it.")
        accepted = run_script(session, lines, as_json=options.json, keep_going=options.keep_going)
    tell([*session.notices(), *filter(None, [session.trouble])])
    return 0 if accepted else REFUSED


def _script(path: Path) -> list[str]:
    return list(io.StringIO(decoded(read_bytes(path)), newline=None))


def _standard_input() -> Iterable[str]:
    """Line by line, so that each reply comes before the next command is needed."""
    for line in sys.stdin.buffer:
        if line.startswith((b"\xff\xfe", b"\xfe\xff")):  # UTF-16 can't be split into lines until it is decoded.
            line += sys.stdin.buffer.read()
        yield from io.StringIO(decoded(line), newline=None)


def _open_window(path: Path | None) -> int:
    from gm_companion.ui.system_libraries import explain_missing

    if missing := explain_missing():
        raise Refusal(missing)
    from gm_companion.ui.launch import launch

    return launch(path)
