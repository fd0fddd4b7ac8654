"""Our compiled engine against OpenSpiel and RLCard, turn about on one core: `make bench-peers`."""

from argparse import ArgumentParser
from pathlib import Path

from engine import both_builds
from turn_about import figure, medians, start

ROUNDS = 9

# A measurement is who takes it, its name and its arguments.
LASTCARD = ("compiled", "simulated", "lastcard")
EIGHTS = ("peers", "eights_from_python")
# What is compared, ours, what it is compared with, theirs, and the target for their ratio.
ROWS = [
    ("`lastcard`", LASTCARD, "OpenSpiel `crazy_eights`, from Python", EIGHTS, "at least 1"),
    ("`lastcard`", LASTCARD, "RLCard `uno`", ("peers", "uno"), "at least 4"),
    *[
        (
            f"`{game}`",
            ("compiled", "simulated", game),
            "That OpenSpiel figure",
            EIGHTS,
            "at least 0.7",
        )
        for game in ("bang", "shotgun", "outlaws", "raygun")
    ],
    (
        "`gunfight`, 12 figures",
        ("compiled", "simulated", "gunfight"),
        "Itself, uncompiled",
        ("uncompiled", "simulated", "gunfight"),
        "at least 2.5",
    ),
    (
        "`copy` of `lastcard`, µs",
        ("compiled", "copied", "lastcard"),
        "OpenSpiel `clone`",
        ("peers", "clone"),
        "at most 3",
    ),
    (
        "`search` on `lastcard`",
        ("compiled", "searched", "lastcard"),
        "OpenSpiel's Python ISMCTS on `hearts`",
        ("peers", "ismcts"),
        "at least 4",
    ),
    (
        "`lastcard`",
        LASTCARD,
        "OpenSpiel `crazy_eights`, all in C++",
        ("peers", "eights_in_cpp"),
        "none",
    ),
]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--peers", required=True, help="a Python with benchmarks/requirements.txt")
    parser.add_argument("--uncompiled", required=True, help="a Python with Standoff uncompiled")
    asked = parser.parse_args()
    peers = start(asked.peers, str(Path(__file__).with_name("peer_games.py")))
    wanted = [measure for _, ours, _, theirs, _ in ROWS for measure in (ours, theirs)]
    usual = medians(ROUNDS, {**both_builds(asked.uncompiled), "peers": peers}, wanted)
    print("| Ours, compiled | Figure | Peer | Figure | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    for what, ours, peer, theirs, target in ROWS:
        cells = what, figure(usual[ours]), peer, figure(usual[theirs])
        print(f"| {' | '.join(cells)} | {usual[ours] / usual[theirs]:.2f} | {target} |")


if __name__ == "__main__":
    main()
