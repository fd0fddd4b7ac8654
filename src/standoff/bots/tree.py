# Hot: mypyc may compile this module, so it must define no Struct.
"""One iteration of the search: selection, expansion, rollout and backpropagation.

The tree holds the searcher's own decisions only. Its hand is the same in every imagined game, so
rivals with nodes of their own would learn to play as if they had seen it. They follow the playbook.
"""

from math import log, sqrt
from typing import Any, Final

from standoff.engine.model import Move, Seat
from standoff.engine.playbook import Playbook, Rng
from standoff.engine.state import State

# Progressive widening: a node tries its nth other move after n² times this many visits. Win chances
# are noisy, so trying them sooner only makes the move above look worse than it is.
WIDENING_VISITS: Final = 12
EXPLORATION: Final = 0.15


class Edge:
    """A move, and how the games that made it came out."""

    def __init__(self) -> None:
        self.tries = 0
        self.available = 0  # how often it was legal, which varies with the secrets
        self.total = 0.0
        # The searcher's next decision. Those in which the playbook would do the same, among as
        # many options, count as one information set: exact ones would hardly ever come up twice.
        self.next: dict[tuple[Move, int], Node] = {}

    def ucb(self) -> float:
        """UCB1, with the availability count in place of the parent's visits."""
        if self.tries == 0:
            return 2.0
        return self.total / self.tries + EXPLORATION * sqrt(log(self.available) / self.tries)


class Node:
    def __init__(self) -> None:
        self.visits = 0
        self.edges: dict[Move, Edge] = {}

    def edge(self, move: Move) -> Edge:
        edge = self.edges.get(move)
        if edge is None:
            edge = self.edges[move] = Edge()
        return edge

    def select(self, default: Move, others: list[Move]) -> Move:
        best, top = default, -1.0
        for move in [default, *others]:
            edge = self.edge(move)
            edge.available += 1
            if (ucb := edge.ucb()) > top:
                best, top = move, ucb
        return best


class Tree:
    def __init__(self, playbook: Playbook[Any], seat: Seat) -> None:
        self.playbook: Final = playbook
        self.seat: Final = seat
        self.root: Final = Node()
        self.decisions = 0  # simulated so far

    def try_move(self, world: State, move: Move, rng: Rng) -> float:
        """The seat's chance to win, after one playout of this move in a copy of `world`."""
        playbook, me, game = self.playbook, self.seat, world.copy()
        path = [self.root.edge(move)]
        in_tree = True
        game.play_offered(me, move)
        while game.result is None and not playbook.should_stop_rollout(world, game, me):
            seat = game.waiting[0]
            options = game.options(seat)
            if len(options) == 1:
                game.play_offered(seat, options[0])
                continue
            move = playbook.rollout_move(game, seat, options, rng)
            if in_tree and seat == me:
                key = (move, len(options))
                node = path[-1].next.get(key)
                if node is None:
                    path[-1].next[key] = Node()
                    in_tree = False
                else:
                    move = self._descend(node, game, options, move)
                    path.append(node.edge(move))
            game.play_offered(seat, move)
        self.decisions += game.decisions - world.decisions

        result = game.result
        chance = playbook.chance(world, game, me) if result is None else float(me in result.winners)
        for edge in path:
            edge.tries += 1
            edge.total += chance
        return chance

    def _descend(self, node: Node, game: State, options: list[Move], default: Move) -> Move:
        node.visits += 1
        width = int(sqrt(node.visits / WIDENING_VISITS))
        if width == 0:
            node.edge(default).available += 1
            return default
        others = [
            one for one in self.playbook.shortlist(game, self.seat, options) if one != default
        ]
        return node.select(default, others[:width])
