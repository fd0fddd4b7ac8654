"""`standoff play`: a game in the terminal, against bots."""

import re
import secrets
import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Annotated

import typer
from rich.columns import Columns
from rich.console import Console

from standoff.api import new_match
from standoff.bots import find_bot
from standoff.bots.levels import DEFAULT_BOT, LEVELS
from standoff.bots.search import SearchBot
from standoff.cli import flags, output, own_bots
from standoff.engine.errors import MoveError, SetupError, UnreadableMoveError
from standoff.engine.game import AnyGame
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat, View
from standoff.engine.names import bot_names, clean_name
from standoff.engine.seeded import SeededChance
from standoff.engine.wording import join_words
from standoff.lab.execution.own_bots import BOT_SECONDS
from standoff.lab.execution.playing import Dealer
from standoff.lab.execution.replay import play_move
from standoff.registry import find_game
from standoff.tables.bots import fallback

_HELP = (
    'Type a move or its number. "hint" asks a bot, "table" shows the table again, '
    '"cards" explains them, and "quit" leaves.'
)
HARD_SECONDS = 0.5
HINT_SECONDS = 0.75


def play(
    game_id: flags.GameId,
    players: flags.Players = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="The others: easy, normal, hard, a bot, or yours as module:Class."
        ),
    ] = "normal",
    name: Annotated[str, typer.Option(help="What the log calls you.")] = "Stranger",
    seat: Annotated[int | None, typer.Option(help="From 1. By default it is drawn.")] = None,
    seed: flags.Seed = None,
    preset: flags.Preset = None,
    rules_file: flags.RulesFile = None,
    settings: flags.Settings = None,
) -> None:
    """Play in the terminal, against bots."""
    game, rules = find_game(game_id), flags.house_rules(rules_file, settings)
    players = game.setup.default_players if players is None else players
    game.house_rules(players, preset, rules)
    seed = secrets.randbits(32) if seed is None else seed
    me = SeededChance(seed).below("seat", 0, players) if seat is None else seat - 1
    if not 0 <= me < players:
        raise SetupError(f"There is no seat {seat}: seats run 1 to {players}.")
    names = bot_names(players - 1, [clean_name(name)])
    names.insert(me, name)
    match = new_match(game_id, seed=seed, preset=preset, rules=rules, names=names)
    move_opponent = _opponents(bots, match, seed)

    console = output.console()
    console.print(f"{game.about.title}. You are {match.names[me]}, in seat {me + 1}. {_HELP}\n")
    while True:
        for sentence in match.news(me):
            console.print(sentence, style="dim")
        if match.result is not None:
            break
        if match.waiting[0] != me:
            move_opponent()
        elif not _ask(match, me, console):
            console.print(f"\nYou leave the table. The seed was {seed}.")
            return
    _show_table(match, me, console)
    verdict = "You win!" if me in match.result.winners else "You lose."
    console.print(f"{verdict if match.result.winners else 'Nobody wins.'} The seed was {seed}.")


class _Hard:
    """Searches by the clock. A forced move takes as long, or the pause would tell of it."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        self._bot = SearchBot(game, seed, seconds=HARD_SECONDS)

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        until = time.monotonic() + HARD_SECONDS
        move = self._bot.choose(view, options)
        time.sleep(max(0, until - time.monotonic()))
        return move


def _opponents(name: str, match: Match, seed: int) -> Callable[[], object]:
    """Returns a function that plays the awaited seat's move."""
    if make := own_bots.own_bot(name, BOT_SECONDS):
        # As in the lab, each seat has its own, and a fault ends the game so that its maker sees it.
        dealer = Dealer(match.game.id, len(match.names), (name,), seed, {name: make})
        return partial(play_move, dealer, 1, dealer.bots(1), match)
    try:
        make_built_in = _Hard if name == "hard" else find_bot(LEVELS.get(name, name))
    except SetupError as error:
        raise SetupError(f"{error} The levels are {join_words(LEVELS)}.") from None
    bot = make_built_in(match.game, seed)

    def play_or_fall_back() -> None:
        seat, decisions = match.waiting[0], match.state.decisions
        move = fallback.attempt(lambda: bot, name, match, seat)
        match.play(seat, move or fallback.quick_choice(match, seat, DEFAULT_BOT, decisions).move)

    return play_or_fall_back


@lru_cache(maxsize=1)
def _hint(match: Match, seat: Seat, _decisions: int) -> str:
    options, asked = match.options(seat), fallback.hint_question(match, seat)
    try:
        advice = fallback.advise(asked, HINT_SECONDS)
    except Exception:
        fallback.log_fault(asked.game, asked.bot, "it raised an error", trace=True)
        move = fallback.quick_choice(match, seat, DEFAULT_BOT, asked.seed).move
        return f"A bot suggests: {move.text(match.names)}"
    lines = ["A bot's estimate of your chance to win, from only what you can see:"]
    for one in advice:
        number = f"{options.index(one.move) + 1:>2}." if one.move in options else "   "
        chance = min(max(one.chance, 0.01), 0.99)
        lines.append(f"{number} {one.move.text(match.names)}: about {chance:.0%}")
    return "\n".join(lines)


def _show_table(match: Match, seat: Seat, console: Console) -> None:
    console.rule()
    console.print("\n".join(match.game.describe(match.view(seat))))
    console.rule()


def _ask(match: Match, seat: Seat, console: Console) -> bool:
    """Gets one legal move from the player, or returns False if they leave."""
    options = match.options(seat)
    menu = Columns(
        [f"{number:>2}. {move.text(match.names)}" for number, move in enumerate(options, 1)],
        column_first=True,
        padding=(0, 3),
    )
    text = "table"
    while text.lower() not in ("quit", "exit"):
        if text.lower() in ("table", "help", "?"):
            _show_table(match, seat, console)
            console.print(menu)
            for blank in match.blanks(seat):
                console.print(f"Or type any other: {blank.text()}")
        elif text.lower() == "cards":
            for face in match.game.setup.faces(match.rules):
                if face.copies != 0:
                    console.print(f"{face.title}: {face.help}")
        elif text.lower() == "hint":
            console.print(_hint(match, seat, match.state.decisions))
        elif text:
            try:
                match.play(seat, _chosen(text, options))
                return True
            except MoveError as error:
                console.print(str(error), style="red")
        try:
            text = input("Your move: ").strip()
        except (EOFError, KeyboardInterrupt):
            break
    return False


def _chosen(text: str, options: list[Move]) -> Move | str:
    if not re.fullmatch("[0-9]{1,9}", text):
        return text
    if not 1 <= int(text) <= len(options):
        raise UnreadableMoveError(f"The moves are numbered 1 to {len(options)}.")
    return options[int(text) - 1]
