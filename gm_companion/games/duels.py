"""What the rest of the app may ask about a game's duels."""

from abc import abstractmethod
from collections.abc import Callable, Container, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.tabletop_duels import DuelInPlay, table_of
from gm_companion.campaign.records import Person, TabletopDuel
from gm_companion.games.lace.rapier import DuelView
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.sheet import Trait

AnyDuel = DuelInPlay | DuelView
Duel = TypeVar("Duel", bound=AnyDuel)
InPlay = TypeVar("InPlay", bound=DuelInPlay)
Sides = tuple[tuple[str, ...], ...]  # Each side's fighters, by id.
# How real dice are typed for a round, and so what `rolled` is given. features/duels/dice.py reads each kind.
# fudge: each side's Fudge dice, as a list of `blades.dice.Dice`. total: one for the pair, as a `stunts.dice.Roll`.
DiceKind = Literal["fudge", "total"]


class Standing(NamedTuple):
    """How one fighter is doing."""

    status: str
    harm: str


class Result(NamedTuple):
    over: bool
    winning_side: int | None


class Challenge(NamedTuple):
    """Who is to fight, and on what terms."""

    first: Sequence[Person[Any]]
    second: Sequence[Person[Any]]
    social: bool
    trait: str | None  # The contested one, as typed.
    against: str | None  # The second side's, if it has its own.
    choose_trait: Callable[[str | None, Sequence[Trait]], str]  # What was typed means this, of those that they have.


class Duels(Protocol[Duel]):
    kind: type[Duel]
    terms_taken: tuple[str, ...] = ()  # Which of the `duel` command's options mean something here.
    in_groups: bool = False  # A side may be several fighters.
    instead_of_groups: str = ""  # Advice for whoever tries that where it may not.

    @abstractmethod
    def latest(self, present: Present, who: str) -> AnyDuel | None:
        """The one that they are in, or else were in last."""

    @abstractmethod
    def id_of(self, duel: Duel) -> str: ...

    @abstractmethod
    def sides(self, duel: Duel) -> Sides: ...

    @abstractmethod
    def is_closed(self, duel: Duel) -> bool:
        """Nothing more can happen in it."""

    @abstractmethod
    def holds(self, duel: Duel, who: str) -> bool:
        """This fighter of it is still tied up in it."""

    @abstractmethod
    def next_round(self, duel: Duel) -> int | None:
        """None if it isn't fought in rounds."""

    def terms(self, duel: Duel) -> str:
        """Such as `to first blood`."""
        return ""

    def brief_terms(self, duel: Duel) -> str:
        """For the heading of its board, without what the board itself shows."""
        return self.terms(duel)

    @abstractmethod
    def state_words(self, present: Present, duel: Duel) -> str:
        """How it stands while it is under way."""

    @abstractmethod
    def data(self, present: Present, duel: Duel) -> dict[str, Any]:
        """The JSON fields that `show duel` gives, besides those that every duel has. One of them is `log`."""

    # For the players' screen

    @abstractmethod
    def public_standing(self, present: Present, duel: Duel, who: str) -> Standing: ...

    def public_terms(self, duel: Duel, is_secret: Callable[[str], bool]) -> str:
        return self.terms(duel)

    def public_result(self, duel: Duel, in_sight: Container[str]) -> Result:
        """As it seems to those who see only some of the fighters."""
        if not duel.winner:
            return Result(duel.over, None)
        first_side = self.sides(duel)[0]
        return Result(duel.over, 0 if duel.winner in first_side else 1)

    def lead(self, duel: Duel) -> int:
        """How far ahead the first side is."""
        return 0

    def lead_words(self, lead: int) -> str:
        return f"Won by {lead}"


class TabletopDuels(Duels[InPlay], Protocol[InPlay]):
    """Those that are stored as one record each, and fought in rounds."""

    record: type[TabletopDuel]  # As it is stored. `kind` is that with its fighters to hand.
    dice: DiceKind
    odds_take_long: bool = False  # So they are worked out in the background.

    def latest(self, present: Present, who: str) -> DuelInPlay | None:
        return table_of(present.campaign, who)

    def id_of(self, duel: InPlay) -> str:
        return duel.duel.id

    def sides(self, duel: InPlay) -> Sides:
        return duel.duel.fighters

    def is_closed(self, duel: InPlay) -> bool:
        """One that is over stays open until it is ended, since the loser may still escape."""
        return duel.duel.closed

    def holds(self, duel: InPlay, who: str) -> bool:
        return duel.duel.holds(who)

    def next_round(self, duel: InPlay) -> int:
        return duel.duel.rounds + 1

    def state_words(self, present: Present, duel: InPlay) -> str:
        return "; ".join(f"{duel.side_name(side)}: {self.modifier_words(duel, side)}" for side in (0, 1))

    @abstractmethod
    def modifier_words(self, table: InPlay, side: int) -> str:
        """What that side adds to its next roll, item by item."""

    @abstractmethod
    def begun(self, duel_id: str, challenge: Challenge) -> tuple[TabletopDuel, list[str]]:
        """A new duel's record, and any remarks for the referee. It may refuse."""

    @abstractmethod
    def rolled(self, table: InPlay, typed: Any, chance: Callable[[], Random]) -> tuple[InPlay, str]:
        """The duel after one more round, and a line for its log. Call `chance` only for dice that weren't typed."""

    @abstractmethod
    def logged(self, table: InPlay, text: str) -> TabletopDuel:
        """Its record, with one more line in the log."""

    @abstractmethod
    def log(self, record: Any) -> list[str]: ...

    @abstractmethod
    def closed(self, table: InPlay, winner: str | None) -> InPlay:
        """`winner` counts only if the fighting hasn't decided it."""

    def withdrawal(self, table: InPlay, who: str) -> tuple[InPlay, str] | None:
        """The duel going on without them, and a line for its log. None if it has to close."""
        return None

    def winner_without(self, table: InPlay, who: str) -> str | None:
        """Who wins, if it closes because they have gone."""
        return None

    def after_healing(self, table: InPlay, who: str, wound: int | None) -> InPlay:
        """The duel, now that they lose the wound with this index; or, for None, all that ails them."""
        return table

    @abstractmethod
    def odds(self, table: InPlay) -> tuple[str, dict[str, Any]]:
        """In words, and as JSON fields."""

    @abstractmethod
    def rule_of_round(self, record: Any, rules: HouseRules) -> str:
        """For `why`: the rule behind the round that left the duel's record so."""
