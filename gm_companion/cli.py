"""The `gm-companion` command."""

import argparse
import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from gm_companion import __version__
from gm_companion.campaign.moment import to_milliseconds
from gm_companion.rules.refusal import Refusal
from gm_companion.session.computer.console import tell, tell_why_no_window, use_utf_8
from gm_companion.session.computer.errors import unexpected
from gm_companion.ui.system.libraries import explain_missing

VERBS = ("run", "new", "recover", "serve")
# Exit codes.
REFUSED = 1
CANNOT_OPEN = 2
INTERRUPTED = 130


def _instant(text: str) -> int:
    try:
        when = datetime.fromisoformat(text)
        if 1971 <= when.year <= 8000:
            return to_milliseconds(when)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"“{text}” is not a local time such as 2027-05-01T14:00:00")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"“{text}” is not a port, which is a number up to 65535")
    return int(text)


class _WindowParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """As when two files are dropped on the app's icon."""
        tell_why_no_window([self.format_usage().rstrip(), f"{self.prog}: error: {message}"])
        self.exit(CANNOT_OPEN)


def _serve_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "gm-companion serve", description="Serve referees' phones without the window, and print their links."
    )
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    parser.add_argument("--address", default="127.0.0.1", help="this computer's, on the phones' network")
    parser.add_argument("--port", type=_port, metavar="N", help="the same as last time if left out")
    parser.add_argument("--referee", action="append", default=[], metavar="NAME", help="give them a link")
    parser.add_argument("--revoke", action="append", default=[], metavar="NAME", help="end their link, or `players`")
    return parser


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
    elif verb == "recover":
        parser = argparse.ArgumentParser(
            "gm-companion recover",
            description="Make a new file from the latest backup and the journal of a campaign that won't open.",
        )
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    elif verb == "serve":
        parser = _serve_parser()
    elif verb == "new":
        parser = argparse.ArgumentParser("gm-companion new", description="Create an empty campaign.")
        parser.add_argument("campaign", type=Path, metavar="CAMPAIGN.toml")
    else:
        parser = _WindowParser(
            "gm-companion",
            usage="%(prog)s [CAMPAIGN.toml]\n       %(prog)s new CAMPAIGN.toml\n"
            "       %(prog)s run CAMPAIGN.toml [SCRIPT]\n       %(prog)s recover CAMPAIGN.toml\n"
            "       %(prog)s serve CAMPAIGN.toml [--referee NAME]...",
            description="Open the window, create a campaign, or run commands on one. `run --help` gives its flags.",
        )
        parser.add_argument("campaign", type=Path, nargs="?", metavar="CAMPAIGN.toml", help="the last one if left out")
        parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
    words = list(arguments)
    use_utf_8()
    verb = words.pop(0) if words and words[0] in VERBS else ""
    options = _parser(verb).parse_intermixed_args(words)
    complain = tell if verb else tell_why_no_window
    try:
        if verb:
            return _carry_out(verb, options)
        return _open_window(options.campaign)
    except Refusal as refusal:
        complain([refusal.message, *(f"  Try: {offer.line}" for offer in refusal.offers)])
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return REFUSED
    except Exception as error:
        complain([unexpected(error)])
    return CANNOT_OPEN


@contextmanager
def _loading_code() -> Iterator[None]:
    """Code lasts as long as the process, so the collector is kept from it. Otherwise `run` takes a sixth longer."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_collecting:
            gc.enable()


def _carry_out(verb: str, options: argparse.Namespace) -> int:
    # Not at the top: each worker process imports this module, and starts far sooner without the commands.
    with _loading_code():
        from gm_companion.session import verbs

    if verb == "new":
        verbs.new(options.campaign)
    elif verb == "recover":
        verbs.recover(options.campaign)
    elif verb == "serve":
        from gm_companion.phones.serve import serve  # aiohttp is loaded only for phones.

        serve(**vars(options))
    elif not verbs.run(**vars(options)):
        return REFUSED
    return 0


def _open_window(path: Path | None) -> int:
    if missing := explain_missing():
        raise Refusal(missing)
    launch = load_the_window()
    return launch(path)


def load_the_window() -> Callable[[Path | None], int]:
    """Qt is loaded only for the window, and only once it is known to load."""
    with _loading_code():
        from gm_companion.ui.launch import launch

    return launch
