"""A `Match`, behind PettingZoo's AEC interface."""

import operator
import re
import secrets
from collections.abc import Iterable, Mapping
from pkgutil import resolve_name
from typing import Any, SupportsIndex

import msgspec
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from standoff.engine import saving
from standoff.engine.encoding import Encoding, Offer
from standoff.engine.errors import IllegalMoveError, SetupError, StandoffError, UnreadableMoveError
from standoff.engine.game import AnyGame
from standoff.engine.match import Match
from standoff.engine.model import Move, Seat
from standoff.engine.names import default_names
from standoff.engine.packs.library import STANDARD, fingerprint
from standoff.engine.seeded import SeededChance
from standoff.engine.wording import unknown_name_message
from standoff.envs.layout import Layout, Vector
from standoff.registry import find_game

RENDER_MODES = ("ansi", "human")


class Environment(AECEnv):  # type: ignore[misc]
    """An AEC environment. `game` is an id, or an id with an ending like "_v1" to pin a version.

    The dead stay among the agents, and are not selected again until the end. That is when their
    team's result is known, and an agent that has left can be given no reward.
    """

    def __init__(
        self,
        game: str,
        players: int | None = None,
        *,
        preset: str | None = None,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise SetupError(unknown_name_message("render mode", str(render_mode), RENDER_MODES))
        game, plus, pinned = str(game).partition("+")
        self._game = _find_version(game)
        if players is None:
            players = self._game.setup.default_players
        elif isinstance(players, np.integer):
            players = int(players)
        self._rules = self._game.house_rules(players, preset, rules)
        ending = _pack_ending(self._game, self._rules)
        if plus and ending != plus + pinned:
            raise SetupError(
                f"These rules have the pack {ending[1:] or STANDARD}, not {pinned}. "
                "Give the pack that you trained with, unchanged."
            )
        self._encoding = _encoding_of(self._game)(self._rules, players)
        self._match: Match | None = None
        self._seed, self._resets = secrets.randbits(63), 0

        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self._game.id}_v{self._encoding.version}{ending}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []

        view, cap = self._new_match(0).view(0), self._rules.cap
        self._layout = Layout(players, lambda out: self._encoding.observe(view, {}, out, cap))
        self.feature_names = self._layout.names
        self.action_names = self._encoding.action_names()
        self._indexes = {name: index for index, name in enumerate(self.action_names)}
        # A space for each agent, so that seeding or sampling one leaves the others alone.
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents
        }

    def _new_space(self) -> spaces.Dict:
        lows = self._layout.lows
        return spaces.Dict(
            observation=spaces.Box(lows, np.ones_like(lows), dtype=np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def _new_match(self, seed: int) -> Match:
        names = default_names(len(self.possible_agents))
        return Match.begin(self._game, self._rules, names, SeededChance(seed), events=True)

    # PettingZoo's interface

    def observation_space(self, agent: str) -> spaces.Dict:
        self.seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self.seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """A seed deals what `new_match` would, and also fixes the unseeded resets that follow."""
        if seed is None:
            self._resets += 1
            seed = SeededChance(self._seed).below("episode", self._resets, 1 << 63)
        elif isinstance(seed, SupportsIndex):
            self._seed = seed = operator.index(seed)
            self._resets = 0
        else:
            raise SetupError(f"A seed is a whole number, not {seed!r}.")
        self._match = self._new_match(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._after_move()

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self.match  # noqa: B018 (before a reset, the loop would end at once and say nothing)
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def last(self, observe: bool = True) -> Any:
        self._selected()
        return super().last(observe)

    def observe(self, agent: str) -> dict[str, np.ndarray[Any, Any]]:
        seat = self.seat(agent)
        mask = np.zeros(len(self.action_names), np.int8)
        for name in self._view_and_offer(seat)[1]:
            mask[self._indexes[name]] = 1
        features = self._layout.clipped(self._scaled_features(seat))
        return {"observation": features, "action_mask": mask}

    def _scaled_features(self, seat: Seat) -> Vector:
        writer = self._layout.writer(seat)
        self._encoding.observe(*self._view_and_offer(seat), writer, self._rules.cap)
        return self._layout.scaled(writer)

    def step(self, action: SupportsIndex | Move | str | None) -> None:
        """Takes an index; or any legal move, or its text. A refusal changes nothing."""
        seat = self._selected()
        if self.match.result is not None:
            if action is not None:
                raise IllegalMoveError("The game is over, so the only action left is None.")
            self._was_dead_step(None)
            return
        self.match.play(seat, action if isinstance(action, Move | str) else self._move(action))
        self._after_move()

    def render(self) -> str | None:
        """What a spectator sees, so it shows no secret."""
        if self.render_mode is None:
            raise SetupError('To render, make the environment with render_mode="ansi" or "human".')
        text = "\n".join([*self.match.news(None), *self._game.describe(self.match.view(None))])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    # Between numbers and the game

    @property
    def match(self) -> Match:
        """The game in progress, secrets included. Read it, and move only through `step`."""
        if self._match is None:
            raise StandoffError("There is no game yet: call reset() first.")
        return self._match

    def seat(self, agent: str) -> Seat:
        if agent not in self.possible_agents:
            raise SetupError(unknown_name_message("agent", str(agent), self.possible_agents))
        return self.possible_agents.index(agent)

    def features(self, observation: Any) -> dict[str, float]:
        """An observation's features that are not 0, by name and in the game's own units."""
        vector = observation["observation"] if isinstance(observation, Mapping) else observation
        if np.shape(vector) != (len(self.feature_names),):
            raise SetupError(
                f"An observation here has {len(self.feature_names)} features, "
                f"and this one has the shape {np.shape(vector)}."
            )
        return self._layout.read(np.asarray(vector))

    def move_text(self, action: SupportsIndex) -> str:
        """The move that a legal action would make now, for the selected agent."""
        return str(self._move(action))

    def action_index(self, move: Move | str) -> int:
        """The action that makes this move now, for the selected agent."""
        seat = self._selected()
        wanted = self.match.read(seat, str(move))
        for name, option in self._view_and_offer(seat)[1].items():
            if option == wanted:
                return self._indexes[name]
        raise IllegalMoveError(
            self.match.state.refusal(seat, wanted)
            or f'"{wanted}" is legal, but has no index. Give step() its text instead.'
        )

    def _move(self, action: SupportsIndex | None) -> Move:
        offer, last = self._view_and_offer(self._selected())[1], len(self.action_names) - 1
        try:
            index = operator.index(action)  # type: ignore[arg-type]
        except TypeError:
            index = -1
        if not 0 <= index <= last:
            raise UnreadableMoveError(
                f"An action is a whole number from 0 to {last}, not {action!r}."
            )
        name = self.action_names[index]
        if name not in offer:
            raise IllegalMoveError(
                f'Action {index}, "{name}", is not in the action_mask of {self.agent_selection}.'
            )
        return offer[name]

    def _selected(self) -> Seat:
        if self.match.result is not None and not self.agents:
            raise StandoffError("The episode is over: call reset() for another.")
        return self.seat(self.agent_selection)

    def _view_and_offer(self, seat: Seat) -> tuple[Any, Offer]:
        """A seat's view and options: all that its observation and its mask are made from."""
        match = self.match
        if seat not in self._cache:
            view, options = match.view(seat), match.options(seat)
            names = self._encoding.name_options(view, options) if options else []
            self._cache[seat] = view, dict(zip(names, options, strict=True))
        return self._cache[seat]

    def _after_move(self) -> None:
        self._cache: dict[Seat, tuple[Any, Offer]] = {}
        result = self.match.result
        self.agent_selection = self.possible_agents[0 if result else self.match.waiting[0]]
        if result is not None:
            for seat, agent in enumerate(self.possible_agents):
                if result.winners and result.finished:
                    self.rewards[agent] = 1.0 if seat in result.winners else -1.0
                self.terminations[agent] = result.finished
                self.truncations[agent] = not result.finished
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    # Copying and pickling, which keep the game in progress

    def __reduce__(self) -> tuple[Any, ...]:
        rebuilt = ("_game", "_rules", "_encoding", "_layout", "_cache")
        state = {key: value for key, value in vars(self).items() if key not in rebuilt}
        state["_match"] = self._match and self._match.save()
        rules = msgspec.to_builtins(self._rules)
        return _unpickle, (self.metadata["name"], len(self.possible_agents), rules), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ |= {**state, "_cache": {}}
        if state["_match"] is not None:
            self._match = Match(*saving.load(state["_match"], find_game, SeededChance(0)))
            self._match.state.log = []


def _unpickle(name: str, players: int, rules: Mapping[str, object]) -> Environment:
    return Environment(name, players, rules=rules)


def _find_version(name: str) -> AnyGame:
    versioned = re.fullmatch(r"(.+)_v([0-9]+)", name)
    game = find_game(versioned[1] if versioned else name)
    ours = f"{game.id}_v{_encoding_of(game).version}"
    if versioned and name != ours:
        raise SetupError(
            f"This release has {ours}, not {name}. Their features or actions differ, "
            "so use the release that you trained with, or train again."
        )
    return game


def _pack_ending(game: AnyGame, rules: Any) -> str:
    """Another pack has other features and actions, so its fingerprint is part of the name."""
    if (packs := game.setup.packs) is None:
        return ""
    own, usual = (fingerprint(packs.load(one)) for one in (rules.pack, STANDARD))
    return "" if own == usual else f"+{own}"


def _encoding_of(game: AnyGame) -> type[Encoding[Any, Any]]:
    if game.encoding is None:
        raise SetupError(f"{game.id} has no environment, since its Game names no encoding.")
    found: type[Encoding[Any, Any]] = resolve_name(game.encoding)
    return found
