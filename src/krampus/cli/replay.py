"""`krampus replay`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from krampus.cli.terminal import printable


def replay(
    file: Annotated[Path, Argument(help="A record, from the page or from simulate --records.")],
    as_json: Annotated[bool, Option("--json", help="Print the result alone, as one JSON object.")] = False,
) -> None:
    """Check a record, and tell its story."""
    from krampus.catalog import open_record, presenter_of
    from krampus.core.record import events_of, final_outcome
    from krampus.core.telling import verdict
    from krampus.text import distinct, phrase, say

    record, game, state = open_record(file)
    outcome = final_outcome(game, state, record.stop)
    if as_json:
        result = {"game": game.name, "steps": len(record.steps), "rounds": game.round_number(state)}
        print(json.dumps(result | {"outcome": outcome and outcome._asdict()}))
        return

    presenter, names = presenter_of(game), distinct([seat.name for seat in record.seats])
    print(printable(f"{say(phrase(f'title.{game.name}'))}: {say(names)}"))
    for event in events_of(game, record.steps):
        print(printable(say(presenter.tell(event).text, names)))
    print(printable(say(verdict(presenter, state, outcome, record.stop), names)))
