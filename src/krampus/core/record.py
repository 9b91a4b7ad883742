"""Records: a game's options, its cards and every step, as JSON. docs/records.md describes the format."""

import json
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from krampus.core.errors import IllegalStepError, RecordError, describe_invalid
from krampus.core.files import decode, read_at_most
from krampus.core.game import Event, Game, Json, Outcome, StateT, Story

RECORD_FORMAT: Final = 1
MAX_RECORD_BYTES: Final = 16_000_000
MAX_NAME: Final = 40
_MOST_PARTS: Final = 200_000  # as a pack file has bytes. Millions would take gigabytes to parse and to report.

_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def plain_text(text: str, what: str = "a name", most: int = MAX_NAME) -> str:
    """Check and trim a user's line of text: it must be visible, and free of control characters."""
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") or letter in _REORDERING for letter in text):
        raise ValueError(f"{what} cannot hold control characters")
    if not 1 <= len(text := text.strip()) <= most:
        raise ValueError(f"{what} needs 1 to {most} characters")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text):
        raise ValueError(f"{what} needs a character that shows")
    return text


PlayerName = Annotated[str, AfterValidator(plain_text)]


class Strict(BaseModel):
    """Data from outside: no unknown fields, and no "3" for 3."""

    # In a browser each validator is built when it is first used, to start sooner. With threads that is not safe.
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=sys.platform == "emscripten")


class Seat(Strict):
    name: PlayerName
    piece: str = Field(max_length=40)
    bot: str | None = Field(default=None, min_length=1, max_length=200)


class Stop(Strict):
    """How the players ended a game that the rules had not ended."""

    kind: Literal["resigned", "abandoned", "stopped"]
    seat: int | None = None


class Record(Strict):
    format: int = RECORD_FORMAT
    game: str
    rules: int
    options: Json
    seats: list[Seat] = Field(fail_fast=True)
    stop: Stop | None = None
    steps: list[str] = Field(fail_fast=True)
    pack: Json | None = None

    def to_json(self) -> str:
        return self.model_dump_json() + "\n"


def plain_seats(game: Game[Any], bots: Sequence[str | None]) -> list[Seat]:
    """Make a seat for each of `bots`, named after its piece."""
    return [Seat(name=piece.capitalize(), piece=piece, bot=bot) for piece, bot in zip(game.pieces, bots, strict=False)]


def make_record(game: Game[Any], seats: list[Seat], steps: list[str], stop: Stop | None = None) -> Record:
    options, pack = game.options(), game.pack_data()
    return Record(
        game=game.name, rules=game.rules_version, options=options, seats=seats, stop=stop, steps=steps, pack=pack
    )


def read_record(path: Path) -> Record:
    return parse_record(read_at_most(path, MAX_RECORD_BYTES, RecordError))


def parse_record(data: bytes) -> Record:
    """Parse a record and check its form. `replay` checks the steps."""
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"the record is too large; the limit is {MAX_RECORD_BYTES // 1_000_000} MB")
    text = decode(data, RecordError)
    too_much = RecordError("the record is damaged: beside its steps, it holds more than any game has")
    if text.count("[") + text.count("{") > _MOST_PARTS:
        raise too_much
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as problem:
        fence = "; remove the Markdown code fence around it" * text.lstrip().startswith(("```", "~~~"))
        raise RecordError(f"the record is damaged, or is not JSON: {problem}{fence}") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if type(version) is not int or version < 1:
        raise RecordError("this is not a Krampusnacht record: it has no format version, as a plain whole number")
    if version > RECORD_FORMAT:
        raise RecordError(
            f"the record is from a newer Krampusnacht (format {version}; this one reads {RECORD_FORMAT}); upgrade it"
        )
    steps = fields.get("steps")
    if text.count(",") - (len(steps) if isinstance(steps, list) else 0) > _MOST_PARTS:
        raise too_much
    try:
        return Record.model_validate_json(text)
    except ValidationError as invalid:
        raise RecordError(f"the record is damaged: {describe_invalid(invalid.errors())}") from None


def retell(game: Game[StateT], steps: Sequence[str], story: Story[StateT] | None = None) -> Iterator[StateT]:
    """Apply the steps, and yield the state after each. Raises `RecordError` at the first illegal one."""
    state = game.initial_state()
    for number, step in enumerate(steps, 1):
        try:
            state = game.apply(state, step, story)
        except IllegalStepError as problem:
            raise RecordError(
                f"step {number} of {len(steps)}, in round {game.round_number(state)}: {problem}"
            ) from None
        yield state


def story_of(game: Game[StateT], steps: Sequence[str]) -> Iterator[tuple[Event, StateT]]:
    """The events that the steps give, in order, each with the state just after it."""
    story: Story[StateT] = []
    for _ in retell(game, steps, story):
        yield from story
        story.clear()


def events_of(game: Game[StateT], steps: Sequence[str]) -> Iterator[Event]:
    return (event for event, _ in story_of(game, steps))


def replay(game: Game[StateT], record: Record) -> StateT:
    """The state that a record ends in, once all of it has been checked."""
    state = game.initial_state()
    for state in retell(game, record.steps):  # noqa: B007 (only the last one is wanted)
        pass
    try:
        final_outcome(game, state, record.stop)
    except IllegalStepError as problem:
        raise RecordError(f"stop: {problem}") from None
    return state


def final_outcome(game: Game[StateT], state: StateT, stop: Stop | None) -> Outcome | None:
    """The outcome by the rules, or by the players' own stop. Raises if that stop was not open to them."""
    outcome = game.outcome(state)
    if stop is None:
        return outcome
    if outcome is not None:
        raise IllegalStepError("the game is already over")
    if stop.seat is not None and stop.kind != "resigned":
        raise IllegalStepError("only a resignation names a seat")
    if stop.kind == "abandoned":
        return Outcome((), "abandoned")
    if stop.kind == "stopped":
        if foregone := game.foregone_outcome(state):
            return foregone
        raise IllegalStepError("the result is not certain yet")
    if game.cooperative:
        raise IllegalStepError("a team cannot resign; it can abandon the game")
    if stop.seat not in range(game.seats):
        raise IllegalStepError("only a seat at the table can resign")
    return Outcome(tuple(seat for seat in range(game.seats) if seat != stop.seat), "resigned")
