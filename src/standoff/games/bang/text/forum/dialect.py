"""What bang gives the forum: its `Dialect` and its `Rosters`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from standoff.engine.chance import Chance
from standoff.engine.errors import SetupError
from standoff.engine.match import Match
from standoff.engine.memory import Memory
from standoff.forum.dialect import Dialect, StandingOrder
from standoff.forum.orders import plain_order
from standoff.forum.rosters import Roles, Rosters
from standoff.games.bang.model.house_rules import Rules
from standoff.games.bang.model.terms import DEPUTY, MISS, OUTLAW, RENEGADE, SHERIFF, SHOOT, Tag
from standoff.games.bang.rules.unpacking import box_of
from standoff.games.bang.text.forum import corrections, opening, public_table
from standoff.games.bang.text.forum.aliases import whole_names
from standoff.games.bang.text.forum.grammar import BangGrammar
from standoff.games.bang.text.forum.public_table import bang_state
from standoff.games.bang.text.forum.referee import BangReferee
from standoff.games.bang.text.forum.replay import Thread
from standoff.games.bang.text.forum.roster import read_posted, write_posted
from standoff.games.bang.text.spelling import find_role, spelling_of

_DUEL, _SHOT = r"(?:duel|challenge)s?", r"(?:shots?|shoots?|bangs?)"
_HIT = "always (?:take|eat) (?:hits?|damage)"


def _orders(rules: Rules) -> Iterator[StandingOrder]:
    box, spellings = box_of(rules), spelling_of(rules).cards.names

    def named(tag: Tag) -> str:
        texts = [text for text, name in spellings.items() if tag in box.cards[name].tags]
        return f"(?:{'|'.join(re.escape(plain_order(text)) for text in [*texts, tag])})(?:e?s)?"

    def answers(tag: Tag) -> tuple[str, ...]:
        """A true one goes before a card that counts as one, and floats go last."""
        cards = box.in_rank(box.usable_as(tag))
        cards.sort(key=lambda name: tag not in box.cards[name].tags)
        texts = [f"answer with {where}{card}" for where in ("", "floating ") for card in cards]
        return (*texts, "answer", "take the hit")

    yield StandingOrder(
        "duel",
        "always answer a Duel",
        rf"always (?:answer|fight|accept|respond to|reply to) {_DUEL}(?: with (?:{named(SHOOT)}))?"
        rf"|always (?:shoot|fire)(?: back(?: in {_DUEL})?| in {_DUEL})",
        answers(SHOOT),
    )
    yield StandingOrder(
        "duel",
        "never answer a Duel",
        rf"never (?:answer|fight|accept|respond to) {_DUEL}|never (?:shoot"
        rf"|fire) back(?: in {_DUEL})?"
        rf"|always (?:decline|concede) {_DUEL}|{_HIT}(?: in {_DUEL})?",
        ("take the hit",),
    )
    dodge = rf"(?:dodge(?: {_SHOT})?|(?:play|use) (?:{named(MISS)}))"
    yield StandingOrder("shot", "always dodge", f"always {dodge}", answers(MISS))
    yield StandingOrder("shot", "never dodge", f"never {dodge}|{_HIT}", ("take the hit",))
    yield StandingOrder(
        "chance_to_heal",
        "never stop for me to heal",
        r"never (?:stop|wait|ask)(?: for)?(?: me)? to heal|never heal",
        ("pass",),
    )
    if any(deed.do == "demand" for deed in box.deeds.values()):
        meet, moves = "(?:answer|meet|pay) demands?", ("answer", "take the hit")
        yield StandingOrder("demand", "always answer a demand", f"always {meet}", moves)
        yield StandingOrder("demand", "never answer a demand", f"never {meet}|{_HIT}", moves[1:])


def _with_pack(rules: Rules) -> Dialect:
    return replace(DIALECT, cards=whole_names(spelling_of(rules)), orders=tuple(_orders(rules)))


DIALECT = Dialect(
    with_pack=_with_pack,
    exclamations=("shoot", "miss", "missed"),
    grammar=BangGrammar,
    sealed=frozenset(),
    referee=BangReferee,
    is_fully_open=public_table.has_open_hands,
    task=public_table.task,
    news=public_table.news,
    table=public_table.table_blocks,
)


class BangRoster:
    def __init__(self, text: str, pack: str) -> None:
        self._posted = posted = read_posted(text, pack)
        self.names = [entry.name for entry in posted.roster]
        self.living = [seat for seat, entry in enumerate(posted.roster) if entry.life]
        self.living_roles: Roles = [(e.name, e.role) for e in posted.roster if e.life and e.role]
        self.warnings = posted.warnings
        self.text = write_posted(posted.roster, posted.deck)

    def check_can_deal(self) -> None:
        for entry in self._posted.roster:
            if entry.life and entry.role not in (None, SHERIFF):
                raise SetupError(f"Take {entry.name}'s role off the roster: it is dealt in secret.")
            if not entry.life and entry.role is None:
                raise SetupError(f"{entry.name} is dead, so put their role at the end of the line.")

    def deal(self, rules: Rules, chance: Chance, turn: str | None) -> Match:
        return opening.open_game(self._posted, rules, chance, turn=turn)

    def roles_needed(self, roles: Roles) -> list[str]:
        return opening.roles_needed(self._posted, roles)

    def adopt(self, rules: Rules, chance: Chance, roles: Roles, turn: str | None) -> Match:
        return opening.adopt(self._posted, rules, chance, roles, turn)

    def replay(self, rules: Rules, chance: Chance, roles: Roles, turn: str | None) -> Thread:
        return Thread.opened(self._posted, rules, chance, roles, turn)


def _migrate(match: Match, save_format: int) -> None:
    """In format 1, everyone knows a pasted roster's hidden hands. What else they have learned
    cannot be told apart from that, so it is all forgotten. Their logs still have it."""
    game = bang_state(match)
    if game.memory and save_format == 1:
        game.memory = Memory.blank(len(game.names))


ROSTERS = Rosters(
    read=BangRoster,
    secret_roles=[DEPUTY, OUTLAW, RENEGADE],
    find_role=find_role,
    role_of=lambda match, seat: bang_state(match).players[seat].role,
    living=lambda match: bang_state(match).living,
    migrate=_migrate,
    to_edit=corrections.to_edit,
    trim_correction=corrections.trim_correction,
    hides_deck=lambda match: bang_state(match).rules.deck == "hidden",
    correct=corrections.correct,
    trim_deck=corrections.trim_deck,
    reshuffle=corrections.reshuffle,
)
