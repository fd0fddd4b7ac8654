# Hot: mypyc may compile this module, so it must define no Struct.
"""Set-up: roles, the character draft, and the deal."""

from typing import Final

from standoff.engine.chance import Chance
from standoff.engine.memory import Memory
from standoff.engine.model import Move, Seat
from standoff.engine.piles import distinct, remove_card
from standoff.engine.ring import ring_of
from standoff.engine.state import ONLY, Question, Step
from standoff.games.bang.model.events import CharacterChosen, RoleDealt
from standoff.games.bang.model.house_rules import Rules, roles_for
from standoff.games.bang.model.moves import Pick
from standoff.games.bang.model.player import NO_CHARACTER, Player
from standoff.games.bang.model.position import Position
from standoff.games.bang.model.state import Bang
from standoff.games.bang.model.terms import SHERIFF, Character
from standoff.games.bang.rules import refusals
from standoff.games.bang.rules.turn import StartTurn
from standoff.games.bang.rules.unpacking import box_of

_EMPTY_TABLE: Final = Position(players=[], deck=(), discards=())


def start(rules: Rules, names: tuple[str, ...], chance: Chance) -> Bang:
    size = len(names)
    sheriff, *others = roles_for(rules, size)
    memory = Memory.blank(size) if rules.hands == "hidden" else None
    box = box_of(rules)
    game = Bang(rules, box, names, chance, [], ring_of(tuple(range(size))), memory, _EMPTY_TABLE)
    for role in [sheriff, *game.shuffled("roles", others)]:
        life = rules.life + (rules.sheriff_bonus if role == SHERIFF else 0)
        game.players.append(Player(role, NO_CHARACTER, 0, life, life, [], [], [], box.nobody))
    game.push(StartTurn(0))
    game.push(Deal())
    game.push(AssignCharacters())
    game.push(ShowRoles())
    return game


class ShowRoles(Step[Bang]):
    def resolve(self, game: Bang) -> None:
        for seat, player in enumerate(game.players):
            if player.role == SHERIFF:
                game.tell(RoleDealt, seat, player.role)
            elif seat in game.living:
                game.confide((seat,), RoleDealt(seat, player.role))


class AssignCharacters(Step[Bang]):
    """Deals the characters, or the order in which they will be picked."""

    def resolve(self, game: Bang) -> None:
        if game.rules.draft == "random":
            characters = game.shuffled("draft", game.box.cast)
            for seat in game.living:
                _assign(game, seat, characters[seat])
        else:
            order = game.shuffled("draft", list(game.living))
            for place in range(len(order), 0, -1):
                game.players[order[place - 1]].pick = place
                game.push(Draft(order[place - 1]))


class Draft(Question[Bang]):
    def __init__(self, seat: Seat) -> None:
        self.seat: Final = seat

    def awaited(self, game: Bang) -> tuple[Seat, ...]:
        return ONLY[self.seat]

    def options(self, game: Bang, seat: Seat) -> list[Move]:
        left = game.box.cast.copy()
        for player in game.players:
            if player.character:
                remove_card(left, player.character)
        return [game.box.picks[character] for character in distinct(left)]

    def refusal(self, game: Bang, seat: Seat, move: Move) -> str | None:
        return refusals.in_draft(game, move)

    def answer(self, game: Bang, seat: Seat, move: Move) -> None:
        assert isinstance(move, Pick)
        _assign(game, seat, move.character)


def _assign(game: Bang, seat: Seat, character: Character) -> None:
    player, extra = game.players[seat], game.box.extra_life[character]
    player.character = character
    if extra:
        player.life = player.max_life = player.life + max(extra, 1 - game.rules.life)
    game.refit(seat)
    game.tell(CharacterChosen, seat, character)


class Deal(Step[Bang]):
    """Everyone gets a card for each life."""

    def resolve(self, game: Bang) -> None:
        game.deck = game.shuffled("deck", list(game.box.deck))
        for seat, player in enumerate(game.players):
            game.draw(seat, player.life, "deal")
