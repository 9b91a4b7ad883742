"""`krampus review`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from krampus.cli.terminal import printable, progress
from krampus.core.errors import MissingExtraError, OptionError, RecordError, no_such
from krampus.core.game import Json
from krampus.text import distinct, phrase, say, without_odds

_GRAPH_WIDTH, _GRAPH_HEIGHT = 64, 7
_MOST_MISTAKES = 10


def review(
    file: Annotated[Path, Argument(help="A record, from the page or from simulate --records.")],
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only this player's mistakes and dice. A name, or a seat from 0.")
    ] = None,
    in_browser: Annotated[bool, Option("--open", help="Step through it on the board, in the browser.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Look back on a game: its story, mistakes, luck and skill."""
    from krampus.catalog import open_record, puzzle_of
    from krampus.coach import review as reviews
    from krampus.coach.advice import Coach
    from krampus.core.record import Stop, final_outcome

    if in_browser and (as_json or player is not None):
        raise OptionError("--open cannot go with --json or --player")
    record, game, end = open_record(file)
    outcome = final_outcome(game, end, record.stop)
    try:
        start, taken = reviews.after_set_up(game, record.steps)
    except RecordError as problem:
        raise RecordError(f"{file}: {problem}") from None
    if in_browser:
        from krampus.server.lan.network import LOOPBACK
        from krampus.server.launch import launch
        from krampus.server.limits import ServerLimits

        # A table is reviewed only once it is over.
        ended = record if outcome else record.model_copy(update={"stop": Stop(kind="abandoned")})
        return launch(LOOPBACK, None, None, None, ServerLimits(), open_browser=True, review=ended)

    names = distinct(given := [seat.name for seat in record.seats])
    seat = None if player is None else _seat_of(player, names if player in names else given)
    if (puzzle := puzzle_of(game, start)) and not puzzle.is_solved():
        if puzzle.can_solve():
            print("Solving the deal…", file=sys.stderr, flush=True)
        try:
            puzzle.solve()
        except MissingExtraError as missing:
            print(f"krampus: {printable(str(missing))}", file=sys.stderr)
    with progress(len(record.steps) - taken, "steps") as advance:
        found: Json = dict(reviews.review(Coach(game), record.steps, record.stop, advance))
    if seat is not None:
        found |= {part: [row for row in found[part] if row["seat"] == seat] for part in ("mistakes", "dice")}
    print(json.dumps(_plain(found, names)) if as_json else "\n".join(map(printable, _report(found, names, seat))))
    return None


def _seat_of(player: str, names: list[str]) -> int:
    seats = [at for at, name in enumerate(names) if name.casefold() == player.strip().casefold()]
    if len(seats) > 1:
        raise OptionError(f"seats {', '.join(map(str, seats))} all have that name; give --player the seat's number")
    if not seats and player not in map(str, range(len(names))):
        raise OptionError(no_such("player", player, names))
    return seats[0] if seats else int(player)


def _plain(found: Json, names: list[str]) -> Json:
    """The review for --json: with words for phrases, and without the board's views."""
    mistakes = [
        {"step": found["frames"][each["frame"]]["step"] + 1, **{key: each[key] for key in ("seat", "round", "loss")}}
        | {
            "played": each["played"]["id"],
            "better": each["better"]["id"],
            "then": each["better"]["next"] and each["better"]["next"]["id"],
            "reason": say(each["better"]["reason"], names),
        }
        for each in found["mistakes"]
    ]
    points = [
        {"step": found["frames"][each["frame"]]["step"], "swing": each["swing"], "cause": each["cause"]}
        | {"text": say(each["text"], names)}
        for each in found["turning_points"]
    ]
    graph = [{key: frame[key] for key in ("step", "round", "chance")} for frame in found["frames"]]
    kept = {key: found[key] for key in ("exact", "start", "result", "totals", "seats", "dice")}
    story = [
        {"step": found["frames"][each["frame"]]["step"], "round": each["round"], "kind": each["kind"]}
        | {"text": say(each["text"], names)}
        for each in found["story"]
    ]
    return kept | {"story": story, "mistakes": mistakes, "turning_points": points, "graph": graph}


def _graph(found: Json) -> Iterator[str]:
    frames = found["frames"]
    width = min(_GRAPH_WIDTH, len(frames))
    shown = [frames[round(column * (len(frames) - 1) / (width - 1))]["chance"] for column in range(width)]
    marks = {
        round(point["frame"] * (width - 1) / (len(frames) - 1)): str(number)
        for number, point in enumerate(found["turning_points"], 1)
    }
    top = _GRAPH_HEIGHT - 1
    for row in range(top, -1, -1):
        label = f"{row / top:.0%}" if row in (0, top / 2, top) else ""
        dots = [marks.get(at, "*") if round(chance * top) == row else " " for at, chance in enumerate(shown)]
        yield f"  {label:>4} |{''.join(dots)}".rstrip()


def _report(found: Json, names: list[str], seat: int | None) -> Iterator[str]:
    yield say(phrase("ui.review.story"))
    *moments, ending = found["story"]
    yield from (f"  Round {moment['round']}: {say(moment['text'], names)}" for moment in moments)
    yield f"  {say(ending['text'], names)}"
    yield " ".join(say(sentence, names) for sentence in found["summary"])

    team, (ledger, *_) = found["cooperative"], found["ledgers"]
    yield ""
    yield f"{'The team' if team else names[0]}'s chance of winning ({'exact' if found['exact'] else 'estimated'})"
    yield from _graph(found)
    for row in ledger["rows"]:
        yield f"  {say(row['label']):<20}{say(row['figure']):>5}".replace("\N{MINUS SIGN}", "-")
    yield from (say(note) for note in ledger["notes"])
    yield from _turning_points(found, names)

    seats = [seat] if seat is not None else [] if team else range(len(names))
    groups = [(names[at], [each for each in found["mistakes"] if each["seat"] == at]) for at in seats]
    for name, mistakes in groups or [("The team", found["mistakes"])]:
        yield from _mistakes(name, mistakes, names)

    yield from ("", "The dice")
    for row in found["dice"]:
        what = f"{names[row['seat']]}, {say(phrase(row['key'])).lower()}"
        yield f"  {what}: {row['got']} of {row['rolls']}, against {row['expected']:.1f} expected"


def _turning_points(found: Json, names: list[str]) -> Iterator[str]:
    if found["turning_points"]:
        yield from ("", "Turning points")
    for number, point in enumerate(found["turning_points"], 1):
        frame, text = found["frames"][point["frame"]], say(without_odds(point["text"]), names)
        chooser = "The team" if found["cooperative"] else names[frame["seat"]]
        told = (
            f"{text} {say(point['changes'][0], names)}."
            if point["changes"]
            else f"{chooser} had a better choice than “{text}”."
        )
        yield f"  {number}. Round {found['frames'][point['frame'] - 1]['round']}: {told}"


def _mistakes(name: str, mistakes: list[Json], names: list[str]) -> Iterator[str]:
    worst = sorted(mistakes, key=lambda each: -each["loss"])[:_MOST_MISTAKES]
    yield ""
    yield f"{name}'s mistakes: {len(mistakes) or 'none that the coach can be sure of'}" + (
        f", and the {len(worst)} that cost most" if len(worst) < len(mistakes) else ""
    )
    for each in (each for each in mistakes if each in worst):
        better = each["better"]
        played, advised = (say(without_odds(action["text"]), names) for action in (each["played"], better))
        if played == advised:
            played, advised = f"{played} ({each['played']['id']})", f"{advised} ({better['id']})"
        then = f", then: {say(better['next']['text'], names)}" if better["next"] else ""
        yield f"  Round {each['round']}: {played}"
        yield f"    Better: {advised}{then}. That {say(each['worth'])}."
        yield f"    {say(better['reason'], names)}"
