"""The tree, on a game in which only a plan of two moves wins."""

from random import Random

from standoff.bots.tree import Tree
from standoff.engine.model import Result
from standoff.engine.playbook import Playbook
from standoff.engine.seeded import SeededChance
from standoff.engine.state import Question, State
from standoff.games.raygun.model.moves import Say

LEFT, RIGHT = Say("left"), Say("right")


class Maze(State):
    """After the first fork a coin is shown, and says which way to go at the second."""

    def __init__(self, coin):
        super().__init__(("Ann",), 9, SeededChance(0))
        self.coin = coin

    def copy(self):
        twin = Maze(self.coin)
        twin.copy_progress(self)
        return twin


class Fork(Question):
    def awaited(self, game):
        return (0,)

    def options(self, game, seat):
        return [LEFT, RIGHT]

    def answer(self, game, seat, move):
        if game.decisions == 1:
            game.push(self)
        else:
            game.end(Result((0,) if move == game.coin else ()))


class AlwaysWrong(Playbook):
    def choose(self, game, seat, options, rng):
        return LEFT if game.coin == RIGHT else RIGHT


def test_it_learns_a_second_move_that_depends_on_what_it_has_seen():
    tree, rng, results = Tree(AlwaysWrong(1, {}), 0), Random(1), []
    for _ in range(200):
        maze = Maze(rng.choice([LEFT, RIGHT]))
        maze.push(Fork())
        maze.settle()
        results.append(tree.try_move(maze, LEFT, rng.random))
    assert (sum(results[:10]), sum(results[100:]), tree.decisions) == (0, 100, 400)
