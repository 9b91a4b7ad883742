"""What `krampus simulate` prints."""

from collections.abc import Iterator

from krampus.core.game import AnyGame, Json
from krampus.lab.statistics import wilson_interval
from krampus.library.game import Game
from krampus.text import catalogue

Row = tuple[str, str]


def report(result: Json, loaded: Game) -> str:
    game, games = loaded._rules, result["games"]
    played = f"{games:,} game{'s' * (games > 1)} of {result['game']}"
    deals = f" on {result['deals']:,} deal{'s' * (result['deals'] > 1)}" if "deals" in result else ""
    tables = {f"{played}{deals}: {', '.join(result['bots'])}; seed {result['seed']}": _figures(result, game)}
    actions = result["actions"]
    if other := result.get("against"):
        tables[f"On the same luck: {', '.join(other['bots'])}"] = _figures(other, game)
        tables["The first less the second"] = _differences(result["difference"], game)
        actions += other["actions"]
    lines = []
    for title, rows in tables.items():
        lines += [title, *(f"  {label:<22}{figure}" for label, figure in rows)]
    return "\n".join(
        [
            *lines,
            *["The shoppers were dealt for each game; --shoppers names them."] * loaded._deals_shoppers,
            *["With no solver here, expert played any unsolved deal by its estimate."] * ("estimated" in result),
            f"Ranges are 95% intervals. {actions:,} actions in {result['seconds']:.1f} s.",
        ]
    )


def _figures(result: Json, game: AnyGame) -> Iterator[Row]:
    def share(count: int) -> str:
        low, high = wilson_interval(count, result["games"])
        return f"{count / result['games']:6.1%}  ({low:.1%} to {high:.1%})"

    yield _wins(game), share(result["wins"])
    for reason, count in result["endings"].items():
        yield f"Ends {catalogue('en').get(f'{game.name}.ends.{reason}', reason)}", share(count)
    if result["unfinished"]:
        yield "Unfinished", share(result["unfinished"])
    yield from ((f"Sees a {mark}", share(count)) for mark, count in result["games_with"].items())
    yield from _means(result, game)


def _differences(change: Json, game: AnyGame) -> Iterator[Row]:
    low, high = change["interval"]
    points = _mean(change["win_rate"], change["interval"], 100, "+")
    yield _wins(game), f"{points} points{', which may be chance' * (low <= 0 <= high)}"
    yield "Won with only one", f"{change['gained']:,} with the first, {change['lost']:,} with the second"
    yield from _means(change, game, "+")


def _wins(game: AnyGame) -> str:
    return f"{'Team' if game.cooperative else game.pieces[0].capitalize()} wins"


def _means(result: Json, game: AnyGame, sign: str = "") -> Iterator[Row]:
    yield "Rounds", _mean(result["mean_rounds"], result["rounds_interval"], 1, sign)
    for piece, figure in zip(game.pieces, result.get("given_away", ()), strict=False):
        points = _mean(figure["mean"], figure["interval"], 100, sign)
        yield f"{piece.capitalize()} gives away", f"{points} points of win chance a game"


def _mean(value: float, interval: list[float] | None, scale: int, sign: str) -> str:
    ends = " to ".join(f"{scale * end:{sign}.1f}" for end in interval or ())
    return f"{scale * value:{sign}5.1f}   ({ends or 'too few games for a range'})"
