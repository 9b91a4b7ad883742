"""A game and its states, as values that know their own rules."""

import json
import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from numbers import Integral
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from krampus.core.errors import IllegalStepError, OptionError, UnknownStepError, quoted
from krampus.core.game import CHANCE, AnyGame, Encoding, Json, Outcome, Picture, Presenter
from krampus.library.shoppers import dealt_shoppers, shoppers_differ
from krampus.text import say

if TYPE_CHECKING:
    from fractions import Fraction

    from numpy import float32
    from numpy.typing import NDArray

    from krampus.catalog import GameSpec
    from krampus.core.appraisal import Appraiser


class Game:
    """One game with its options and cards. `load` makes one. Games with the same options and cards are equal."""

    def __init__(self, rules: AnyGame) -> None:
        from krampus.catalog import GameSpec

        self._rules = rules
        self._spec = GameSpec.of(rules)
        self._file_warnings: list[str] = []  # about how `load` read its pack
        self._deals_shoppers = False  # they differ, and `load` was given none

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def seats(self) -> int:
        """How many players there are. Seats count from 0."""
        return self._rules.seats

    @property
    def cooperative(self) -> bool:
        return self._rules.cooperative

    @property
    def options(self) -> Json:
        """As `load` takes them, without the pack."""
        return self._rules.options()

    @property
    def actions(self) -> tuple[str, ...]:
        """Every action that could ever be legal, in a fixed order. The adapters number them by it."""
        return self._rules.action_ids

    def initial_state(self) -> "State":
        return State(self, self._rules.initial_state())

    def observation_blocks(self) -> dict[str, slice]:
        """Where each named block lies in an observation, such as `hour` or `shoppers.0.hp`."""
        from krampus.core.observations import slices_of

        return slices_of(self._encoding.layout)

    def _dealt(self, seed: int, number: int) -> "Game":
        """The game that bots play as this one of a seed."""
        if not self._deals_shoppers:
            return self
        options = self.options | {"shoppers": dealt_shoppers(self._rules, seed, number)}
        return Game(self._spec._replace(options=json.dumps(options)).make())

    @cached_property
    def _presenter(self) -> Presenter[Any]:
        from krampus.catalog import presenter_of

        return presenter_of(self._rules)

    @cached_property
    def _encoding(self) -> Encoding[Any]:
        from krampus.catalog import encoding_of

        return encoding_of(self._rules)

    @cached_property
    def _appraiser(self) -> "Appraiser[Any]":
        from krampus.catalog import appraiser_of

        return appraiser_of(self._rules)

    @cached_property
    def _picture(self) -> Picture[Any]:
        from krampus.catalog import picture_of

        return picture_of(self._rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._spec == other._spec

    def __hash__(self) -> int:
        return hash(self._spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return game_from_spec, (self._spec, self._deals_shoppers)

    def __repr__(self) -> str:
        options = [f"{name}={value!r}" for name, value in self.options.items()]
        if pack := self._rules.pack_data():
            options.append(f"pack={pack['name']!r}")
        return f"<Game {self.name}: {', '.join(options)}>"


def check_game(game: object) -> None:
    if not isinstance(game, Game):
        raise OptionError(f"give a game, as from krampus.load('mall'), not {quoted(game)}")


def check_state(state: object, name: str) -> None:
    if not isinstance(state, State) or state.game.name != name:
        raise OptionError(f"give a state of a game from krampus.load({name!r}), not {quoted(state)}")


@lru_cache(32)
def game_from_spec(spec: "GameSpec", deals_shoppers: bool = False) -> Game:
    game = Game(spec.make())
    game._deals_shoppers = deals_shoppers
    return game


class State:
    """One moment of a game. It never changes, and holds no secret, no generator and no history."""

    __slots__ = ("_game", "_position")

    def __init__(self, game: Game, position: Any) -> None:
        self._game, self._position = game, position

    @property
    def game(self) -> Game:
        return self._game

    @property
    def to_act(self) -> int:
        """A seat, `CHANCE` when a roll or draw is due, or `NOBODY` at the end."""
        return self._game._rules.to_act(self._position)

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or None until the end."""
        return self._game._rules.outcome(self._position)

    @property
    def round(self) -> int:
        """From 1, and 0 during set-up."""
        return self._game._rules.round_number(self._position)

    def legal_actions(self) -> tuple[str, ...]:
        """Empty unless a seat is to act."""
        return tuple(self._game._rules.legal_actions(self._position))

    def chance_outcomes(self) -> "dict[str, Fraction]":
        """Each possible result with its exact probability. Empty unless chance is to act."""
        from fractions import Fraction

        if self.to_act != CHANCE:
            return {}
        chance = self._game._rules.chance(self._position)
        return {result: Fraction(weight, len(chance.urn)) for result, weight in chance.outcomes().items()}

    def step(self, step: str) -> "State":
        """The state after an action or a chance result."""
        try:
            if type(step) is not str:
                step = _as_text(step)
            return State(self._game, self._game._rules.apply(self._position, step))
        except IllegalStepError as problem:
            possible = list(self.legal_actions() or self.chance_outcomes())
            choice = f"; choose from {', '.join(map(repr, possible[:12]))}{', …' * (len(possible) > 12)}"
            advice = ". Chance is to act, and state.roll(rng) decides it for you" * (self.to_act == CHANCE)
            raise type(problem)(f"{problem}{choice * bool(possible)}{advice}") from None

    def roll(self, rng: Random) -> "State":
        """The next state in which a seat acts or the game is over, with `rng` deciding all chance on the way."""
        if not hasattr(rng, "choice"):
            raise OptionError(f"give a generator, such as random.Random(0), not {quoted(rng)}")
        rules, position = self._game._rules, self._position
        while rules.to_act(position) == CHANCE:
            position = rules.advance(position, str(rng.choice(rules.chance(position).urn)))
        return State(self._game, position)

    def describe(self, action: str) -> str:
        """A legal action in English."""
        if action not in self.legal_actions():
            raise IllegalStepError(f"{quoted(action)} is not a legal action now")
        names = [f"seat {seat}" for seat in range(self._game.seats)]
        return say(self._game._presenter.label(self._position, action), names)

    def view(self) -> Json:
        """The board as plain lists and dictionaries, which are yours to keep or change."""
        import orjson

        view: Json = orjson.loads(orjson.dumps(self._game._presenter.view(self._position)))
        return view

    def observation(self, seat: int) -> "NDArray[float32]":
        """The board as numbers, from one seat, just as the adapters give it."""
        if not hasattr(seat, "__index__") or seat not in range(self._game.seats):
            raise OptionError(f"the seats are 0 to {self._game.seats - 1}, not {quoted(seat)}")
        return self._game._encoding.observe(self._position, seat)

    def perfect_play(self) -> dict[str, float]:
        """For each legal action, best first, the chance that the seat to act wins if all play is perfect after it.

        Only the sleigh race is solved. A new deal takes a few seconds, and is then cached on disk.
        """
        from krampus.catalog import perfect_play

        return perfect_play(self._game._rules, self._position)

    def svg(self) -> str:
        """The board as a picture that needs no other file."""
        return self._game._picture.svg(self._position)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._game._picture.text(self._position)

    def __repr__(self) -> str:
        actor, outcome = self.to_act, self.outcome
        standing = (
            f"over ({outcome.reason})" if outcome else "chance to act" if actor == CHANCE else f"seat {actor} to act"
        )
        return f"<State of {self._game.name}: round {self.round}, {standing}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._position == other._position and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._position)

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._game, self._position)

    def __deepcopy__(self, _: object) -> "State":
        return self


def _as_text(step: object) -> str:
    """Convert a step to a plain str, so that NumPy's strings get into no state or record."""
    if not isinstance(step, str):
        numbered = " (action number n is game.actions[n])" * isinstance(step, Integral)
        raise UnknownStepError(f"a step is a text id, not {quoted(step)}{numbered}")
    return str.__str__(step)


class _Options(TypedDict, total=False):
    # The mall's
    players: int
    difficulty: str
    pack: str | os.PathLike[str] | None
    lists: Sequence[str | None] | None
    shoppers: Sequence[str] | None
    first: int
    always_hunt: bool
    # The sleigh race's
    variant: str
    movement: str
    gifts: Sequence[int] | None


def load(name: str, **options: Unpack[_Options]) -> Game:
    """Make a game, such as `mall` or `sleigh`, with the options that `krampus simulate` has as flags."""
    from krampus.catalog import make_game, registration

    name, given = str(name), {option: plain(value) for option, value in options.items()}
    warnings: list[str] = []
    if (packs := registration(name).packs) and (pack := given.get("pack")) is not None:
        if not isinstance(pack, str | os.PathLike):
            raise OptionError(f"pack: give a file, or the name of a shipped pack, not {quoted(pack)}")
        given["pack"], _, warnings = packs.open(Path(pack))
    game = Game(make_game(name, given))
    game._file_warnings = warnings
    game._deals_shoppers = given.get("shoppers") is None and shoppers_differ(game._rules)
    return game


def plain(value: Any) -> Any:
    """Convert tuples, ranges and NumPy's numbers and arrays to JSON's types."""
    if isinstance(value, tuple | range | list):
        return [plain(part) for part in value]
    return value.tolist() if hasattr(value, "tolist") else value
