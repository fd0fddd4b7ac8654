"""Prints the moves and the end of some seeded games, which must not depend on the build."""

import standoff
from standoff.engine.playout import play_out
from standoff.registry import GAMES

# The bots, and how many games they play under each preset.
LINE_UPS = [
    (["random"] * 4, 6),
    (["heuristic", "careless"] * 2, 3),
    (["search:10", "heuristic"] * 2, 1),
]
LONG = {"gunfight", "lastcard"}


def main() -> None:
    for game in GAMES.values():
        for preset in game.setup.presets:
            for names, games in LINE_UPS:
                for seed in range(1 if game.id in LONG else games):
                    match = standoff.new_match(game.id, len(names), seed=seed, preset=preset)
                    match.state.log, moves = None, []
                    bots = [
                        standoff.new_bot(name, game.id, seed=at) for at, name in enumerate(names)
                    ]
                    play_out(game, match.state, bots, moves)
                    print(game.id, preset, *names, seed, "|", *moves, match.save())


if __name__ == "__main__":
    main()
