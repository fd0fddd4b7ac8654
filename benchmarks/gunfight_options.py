"""The time to work out one figure's options among 30, at every such decision of some games."""

import statistics
import time

import standoff
from standoff.games.gunfight.model.data import RANDOM_TOWN, SHIPPED


def main() -> None:
    print("| Scenario | Decisions | Options, median | Slowest | With the board's aids, slowest |")
    print("|---|--:|--:|--:|--:|")
    for scenario in (*SHIPPED, RANDOM_TOWN):
        options, aids = [], []
        for seed in range(3):
            rules = {"scenario": scenario, "figures": 5, "quick_start": True}
            match = standoff.new_match("gunfight", 6, seed=seed, rules=rules)
            bot = standoff.new_bot("random", "gunfight", seed=seed)
            while sum(figure.side >= 0 for figure in match.state.fighting()) == 30:
                seat, began = match.waiting[0], time.process_time()
                offered, between = match.options(seat), time.process_time()
                if match.game.board.aids(match.view(seat)).active is not None:
                    options.append(1000 * (between - began))
                    aids.append(1000 * (time.process_time() - began))
                match.play(seat, bot.choose(None, offered))
        print(
            f"| {scenario} | {len(options)} | {statistics.median(options):.2f} ms "
            f"| {max(options):.1f} ms | {max(aids):.1f} ms |"
        )


if __name__ == "__main__":
    main()
