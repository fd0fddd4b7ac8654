"""All that a game needs, in one import. See docs/extending/adding-a-game.md."""

from msgspec import Meta, Struct

from standoff.engine.chance import Chance, in_any_order
from standoff.engine.encoding import Encoding, FeatureWriter, Offer
from standoff.engine.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    SetupError,
    UnreadableMoveError,
)
from standoff.engine.game import About, Board, Events, Game, Preset, Saving, Setup, weights_in
from standoff.engine.house_rules import (
    Cap,
    HouseRules,
    Numbers,
    before,
    choice_or_file,
    count_group,
)
from standoff.engine.match import Match
from standoff.engine.measures import Measures
from standoff.engine.memory import Memory
from standoff.engine.model import (
    Amount,
    Blank,
    Event,
    Extra,
    Move,
    Point,
    Result,
    Seat,
    View,
    Viewer,
)
from standoff.engine.names import find_seat
from standoff.engine.packs.library import Packs
from standoff.engine.packs.model import Effect, Entry, Face, Pack, Part, about
from standoff.engine.packs.names import Spellings
from standoff.engine.parsing import find_word, full_match, normalize_move, not_a_move
from standoff.engine.piles import unseen
from standoff.engine.playbook import Playbook, Rng, Side, best_of, leading
from standoff.engine.ring import Ring, ring_of
from standoff.engine.saving import check_pieces
from standoff.engine.state import Question, State, Step
from standoff.engine.steps import StepTags
from standoff.engine.toml_text import parse_toml
from standoff.engine.wording import join_words, pluralize, seat_line
from standoff.forum.dialect import Dialect, StandingOrder

__all__ = [
    "About", "AmbiguousMoveError", "Amount", "Blank", "Board", "Cap", "Chance", "Dialect", "Effect",
    "Encoding", "Entry", "Event", "Events", "Extra", "Face", "FeatureWriter", "Game", "HouseRules",
    "IllegalMoveError", "Match", "Measures", "Memory", "Meta", "Move", "Numbers", "Offer", "Pack",
    "Packs", "Part", "Playbook", "Point", "Preset", "Question", "Result", "Ring", "Rng", "Saving",
    "Seat", "Setup", "SetupError", "Side", "Spellings", "StandingOrder", "State", "Step",
    "StepTags", "Struct", "UnreadableMoveError", "View", "Viewer", "about", "before", "best_of",
    "check_pieces", "choice_or_file", "count_group", "find_seat", "find_word", "full_match",
    "in_any_order", "join_words", "leading", "normalize_move", "not_a_move", "parse_toml",
    "pluralize", "ring_of", "seat_line", "unseen", "weights_in",
]  # fmt: skip
