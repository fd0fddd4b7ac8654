"""How outlaws is played in a forum thread: its wording and its standing orders."""

from collections.abc import Iterable
from dataclasses import replace

from standoff.engine.match import Match
from standoff.engine.model import Move, Seat
from standoff.forum.dialect import Dialect, StandingOrder
from standoff.forum.errors import ForumError
from standoff.forum.records import Item
from standoff.forum.referee import Referee
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.model.moves import PASS
from standoff.games.outlaws.model.state import Outlaws
from standoff.games.outlaws.rules.betting import Betting
from standoff.games.outlaws.rules.duels import Shootout
from standoff.games.outlaws.rules.rewards import Arming, current_window

_DUEL = "(?:duel|challenge)s?"
_REWARDS = "(?:always )?(?:pass on|skip) rewards?|never (?:use )?rewards?"


def _calls(match: Match) -> Iterable[tuple[str, str]]:
    """A call may give the bet or what is owed. Any other amount may be meant for a raise."""
    game = match.state
    assert isinstance(game, Outlaws)
    if isinstance(turn := game.question(), Betting):
        amounts = f"{turn.high}|{turn.high - game.gangs[turn.seat].bet}"
        yield rf"^call (?:the |your )?\$?(?:{amounts})$", "call"


def is_last_call(match: Match) -> bool:
    """Whether a Reward is asked for after a roll, a showdown or a holdup."""
    game = match.state
    if not isinstance(game, Outlaws) or game.result is not None:
        return False
    return isinstance(game.steps[-1], Arming) and not isinstance(current_window(game), Shootout)


class OutlawsReferee(Referee):
    def make_move(self, seat: Seat, move: Move, item: Item) -> None:
        # In "call, and pass", the pass is about buying. It must not give up a Reward.
        if move == PASS and (self.moves or self._was_paused) and is_last_call(self.match):
            raise ForumError("You may now play a Reward. Post again, to play it or to pass.")
        super().make_move(seat, move, item)


ORDERS = (
    StandingOrder(
        "shopping", "never buy Rewards", rf"never buy(?: rewards?)?|{_REWARDS}", ("pass",)
    ),
    StandingOrder(
        "arming",
        "never play Rewards in a duel",
        rf"never (?:play|use) rewards? in {_DUEL}",
        ("pass",),
        during=("duel", "sheriff_duel"),
    ),
    StandingOrder(
        "arming",
        "never play Rewards when asked",
        rf"never (?:play|use) rewards?(?: when asked)?|{_REWARDS}",
        ("pass",),
    ),
    StandingOrder(
        "holdup",
        "never hold up",
        r"never (?:hold ?up|rob)(?: anyone)?|(?:always )?pass on hold ?ups",
        ("pass",),
    ),
    StandingOrder("defence", "always fight", r"always fight(?: back)?|never cower", ("fight",)),
    StandingOrder(
        "defence", "always cower", r"always cower|never fight(?: back)?", ("cower", "fight")
    ),
    StandingOrder(
        "betting", "always check or fold", r"always check ?(?:or|/)? ?fold", ("check", "fold")
    ),
    StandingOrder(
        "betting",
        "always check or call",
        r"always (?:check ?(?:or|/)? ?)?call",
        ("check", "call"),
    ),
    StandingOrder(
        "move_money",
        "always keep my money",
        r"always keep(?: money)?|never move money",
        ("keep", "top up"),
    ),
    StandingOrder("move_money", "always top up", r"always top ?up", ("top up", "keep")),
)

DIALECT: Dialect = Dialect(
    with_pack=lambda rules: replace(DIALECT, cards=tuple(box_of(rules).spellings.names)),
    verbs="check call fold pass skip done bet raise reraise buy show reveal play use hold "
    "holdup rob fight cower keep ready top topup split go shove muck move",
    nouns=r"all[ -]?in|no hold ?up|out",
    rewrites=(
        ("^out$", "fold"),
        (r"(?<=[0-9]) ?(?:dollars|bucks|\$)", ""),
        (r"^(?:re)?raise (?:it )?(?:up )?to ", "raise to "),
        (r"^call (?:it|that|(?:the|your) (?:bet|raise|bluff))$", "call"),
        (r"^(?:fold|muck)(?: (?:it|this|these|my (?:hand|cards)))?$", "fold"),
        (r"^shove$", "all in"),
        (r"^keep (?:it|my money|everything)(?: (?:as|where) it is)?$", "keep"),
        (r"^pass on (?:rewards|buying|(?:the )?hold ?up)$", "pass"),
    ),
    rewrites_now=_calls,
    exclamations=("out",),
    once=frozenset({"fold"}),
    sealed=frozenset({"move_money"}),
    interrupts=frozenset({"defence", "arming"}),
    orders=ORDERS,
    referee=OutlawsReferee,
)
