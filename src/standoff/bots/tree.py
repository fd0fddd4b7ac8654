# Hot: mypyc may compile this module, so it must define no Struct.
"""One iteration of the search: down the tree, through a rollout, and back up.

The tree holds the searcher's own decisions only. Its hand is the same in every imagined game, so
rivals with nodes of their own would learn to play as if they had seen it. They follow the playbook.
"""

from math import log, sqrt
from typing import Any, Final

from standoff.engine.playbook import Playbook, Rng
from standoff.engine.records import Move, Seat
from standoff.engine.state import State

# Win chances are noisy, so a node earns its other moves slowly: the nth after n² times this many
# visits. Trying them sooner only makes the move above look worse than it is.
RIPE: Final = 12
EXPLORATION: Final = 0.15


class Branch:
    """A move, and how the games that made it came out."""

    def __init__(self) -> None:
        self.tries = 0
        self.offers = 0  # how often it could have been tried, which varies with the secrets
        self.total = 0.0
        # The searcher's next decision. Those in which the playbook would do the same, among as
        # many options, count as one information set: exact ones would hardly ever come up twice.
        self.next: dict[tuple[Move, int], Node] = {}

    def promise(self) -> float:
        """UCB1, counting offers where it would count the parent's visits."""
        if self.tries == 0:
            return 2.0
        return self.total / self.tries + EXPLORATION * sqrt(log(self.offers) / self.tries)


class Node:
    def __init__(self) -> None:
        self.visits = 0
        self.branches: dict[Move, Branch] = {}

    def branch(self, move: Move) -> Branch:
        branch = self.branches.get(move)
        if branch is None:
            branch = self.branches[move] = Branch()
        return branch

    def select(self, usual: Move, others: list[Move]) -> Move:
        best, top = usual, -1.0
        for move in [usual, *others]:
            branch = self.branch(move)
            branch.offers += 1
            if (promise := branch.promise()) > top:
                best, top = move, promise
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
        path = [self.root.branch(move)]
        in_tree = True
        game.play_offered(me, move)
        while game.result is None and not playbook.far_enough(world, game, me):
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
                    path.append(node.branch(move))
            game.play_offered(seat, move)
        self.decisions += game.decisions - world.decisions

        result = game.result
        chance = playbook.chance(world, game, me) if result is None else float(me in result.winners)
        for branch in path:
            branch.tries += 1
            branch.total += chance
        return chance

    def _descend(self, node: Node, game: State, options: list[Move], usual: Move) -> Move:
        node.visits += 1
        width = int(sqrt(node.visits / RIPE))
        if width == 0:
            node.branch(usual).offers += 1
            return usual
        others = [one for one in self.playbook.shortlist(game, self.seat, options) if one != usual]
        return node.select(usual, others[:width])
