"""Writes each turn of a bot game as a post, reads it back, and checks that the game is the same.

The suite runs a sample. For a full run: python -m tests.forum.round_trip 1000
"""

import sys
from collections import Counter

import standoff
from standoff.forum import writing
from standoff.forum.formats import Block, Format, Style, render
from standoff.forum.log import new_lines
from standoff.forum.playing import play_post
from standoff.forum.records import Post
from standoff.games.bang.text.forum.public_table import public_table
from standoff.games.bang.text.forum.roster import read_posted
from standoff.games.outlaws.text.forum import is_last_call
from standoff.registry import GAMES

NAMES = [
    ["Ada", "Bram", "Cleo", "Dot", "EJ", "Finn Cole", "Dr. G", "Hal", "Ivy", "Jo"],
    ["@everyone", "[b]", "**Zed**", "Salt and Pepper", "May", "x_y_", "Smith, Jr.", "Éa", "q", "w"],
    ["[/code]", "```", "~~Al~~", "<@123>", "Not Me", "O'Hara", "[quote]", "A&amp;B", "> r", "t"],
]
SMALL = {"gunfight": {"figures": 2, "cap": 300}}


def turns(match, bot):
    """Plays on, and yields each seat's run of moves, with the match and the log after it."""
    log, run = new_lines(match), []
    while match.result is None:
        seat, turn = match.waiting[0], getattr(match.state, "turns", 0)
        move = bot.choose(match.view(seat), match.options(seat))
        run.append(move.text(match.names))
        match.play(seat, move)
        log += new_lines(match)
        is_new_turn = getattr(match.state, "turns", 0) != turn
        if is_new_turn or match.waiting[:1] != [seat] or is_last_call(match):
            yield seat, run, log
            run = []


def written(match, log, moves, drawn, form, number):
    """One of three layouts, under a quote and some talk, and over the table."""
    lines = [[", ".join(moves)], moves, [f"I {move}." for move in moves]][number % 3]
    if any(":" in move for move in moves):
        lines = moves
    blocks = [Block("text", ["Here goes nothing, folks."])]
    if drawn:
        blocks.append(Block("text", [f"Draw: {', '.join(drawn)}"]))
    blocks.append(Block("list", lines))
    if match.game.id == "bang" and match.state.turn is not None:
        blocks += writing.table(match, log)
    quote = {
        Format.plain: "",
        Format.bbcode: '[quote="Hal"]shoot 2, fold, draw[/quote]\n',
        Format.markdown: "> shoot 2, fold, draw\n\n",
        Format.discord: "> shoot 2, fold, draw\n",
    }[form]
    return quote + "\n".join(render(blocks, Style(form)))


def check_game(game, seed, forms=tuple(Format)):
    """Returns how many posts were read."""
    setup = GAMES[game].setup
    players = setup.min_players + seed % (setup.max_players - setup.min_players + 1)
    preset = list(setup.presets)[seed // 2 % len(setup.presets)]
    names = NAMES[seed % len(NAMES)][:players]
    match = standoff.new_match(game, seed=seed, preset=preset, names=names, rules=SMALL.get(game))
    bot = standoff.new_bot(["random", "heuristic"][seed % 2], game, seed=seed)
    before, old_log, posts = match.copy(), new_lines(match), 0
    for number, (seat, moves, log) in enumerate(turns(match, bot)):
        last = next((line.event for line in reversed(old_log) if seat in line.audience), {})
        is_turns_draw = game == "bang" and last.get("cause") == "turn" and last["seat"] == seat
        for form in forms:
            text = written(match, log, moves, last["cards"] if is_turns_draw else (), form, number)
            outcome = play_post(before, old_log, [], Post(seat, text, private=True))
            where = f"{game}, seed {seed}, {form}:\n{text}\n{outcome.remarks}"
            assert (outcome.remarks, outcome.paused) == ([], []), where
            assert outcome.match.save() == match.save(), where
            posts += 1
        before, old_log = match.copy(), list(log)
    if game == "bang" and preset == "forum":
        for form in forms:
            posted = read_posted("\n".join(writing.reply(match, old_log, 0, Style(form))))
            assert [one.name for one in posted.roster] == names
            assert posted.deck == public_table(match, old_log).deck
    return posts


if __name__ == "__main__":
    tally, failures = Counter(), 0
    for seed in range(int(sys.argv[1])):
        game = sys.argv[2] if len(sys.argv) > 2 else list(GAMES)[seed % len(GAMES)]
        try:
            tally[game] += check_game(game, seed // (1 if len(sys.argv) > 2 else len(GAMES)))
        except AssertionError as error:
            failures += 1
            print(error, flush=True)
    print(f"Games that differed: {failures}. Posts read in the others: {dict(tally)}")
    sys.exit(failures > 0)
