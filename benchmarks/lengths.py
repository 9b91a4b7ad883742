"""How long games take at the table, at the normal speed. It prints a table of docs/figures.md.

Steady bots make the choices, and the clock runs as it would for people: the table's own pauses for every event,
plus an assumed time for each of a person's taps.
"""

import argparse
from itertools import pairwise
from statistics import mean, median, quantiles

from benchmarks.output import heading, row
from krampus.catalog import GameSpec, make_bot, make_game
from krampus.core.playout import play_out
from krampus.core.record import Seat
from krampus.mall.pack import load_pack, pack_to_data, shipped_packs
from krampus.tables.lessons import lesson_of
from krampus.tables.loaded_game import load_game
from krampus.tables.play import roll_on, take_step
from krampus.tables.snapshots import paced_events
from krampus.tables.table import Table, Transition
from krampus.text import say

CHOICE_SECONDS = 4.0  # assumed, not measured
THROW_SECONDS = 1.5  # a tap with no alternative
GRACE_SECONDS = 1.8  # as in web/table/forced.js
WORDS_A_SECOND = 2.0  # reading a lesson's note aloud to a child


def seconds_to_take(table, offer):
    if offer.get("forced"):
        return GRACE_SECONDS if table.undo_points else 0
    return CHOICE_SECONDS if len(table.game.legal_actions(table.state)) > 1 else THROW_SECONDS


def time_at_table(game, steps, people):
    """The seconds that a game takes, and seat 0's waits between one turn and its next."""
    seats = [Seat(name="x", piece=game.pieces[at], bot=None if at < people else "steady") for at in range(game.seats)]
    script = iter(steps)
    table = Table("", load_game(GameSpec.of(game)), tuple(seats), game.initial_state(), "normal")
    table = roll_on(Transition(table), lambda _: next(script)).table
    clock, ended, waits, led_up_to = 0.0, None, [], None
    while table.to_act is not None:
        if table.to_act == 0 and ended is not None:
            waits.append(clock - ended)
            ended = None
        offer = table.presenter.offer(table.state, next(script))
        if not table.bot_to_act and offer["id"] != led_up_to:
            clock += seconds_to_take(table, offer)
        led_up_to = offer.get("attack")
        change = roll_on(take_step(Transition(table), offer["id"]), lambda _: next(script))
        if table.to_act == 0 and change.steps[0] == "end":
            ended = clock
        clock += sum(event["beat"] for event in paced_events(table, change, 1.0)) / 1000
        table = change.table
    return clock, waits


def measure(label, name, options, games):
    game = make_game(name, options)
    playouts = [play_out(game, [make_bot(game, "steady")] * game.seats, 1224, number) for number in range(games)]
    alone = [time_at_table(game, playout.steps, 1) for playout in playouts]
    together = [time_at_table(game, playout.steps, game.seats) for playout in playouts]

    def minutes(timings):
        lengths = [seconds / 60 for seconds, _ in timings]
        return f"{mean(lengths):.0f} (9 in 10 within {quantiles(lengths, n=10)[-1]:.0f})"

    wait = median(wait for _, waits in alone for wait in waits)
    row(label, minutes(alone), minutes(together), f"{wait:.1f}")


def lesson_minutes(name):
    messages = lesson_of(name)["messages"][1:]
    notes = [""] + [say(message["note"]) for message in messages]
    reading = sum(len(note.split()) for before, note in pairwise(notes) if note != before) / WORDS_A_SECOND
    watching = sum(event["beat"] for message in messages for event in message["events"]) / 1000
    return (reading + watching + THROW_SECONDS * len(messages)) / 60


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    heading("Game", "Minutes, one person and bots", "Minutes, all people", "Median wait between turns, s")
    for players in range(2, 7):
        measure(f"Mall, {players} players", "mall", {"players": players}, games)
    little_ones = pack_to_data(load_pack(shipped_packs()["little-ones"]))
    for players in (2, 4, 6):
        measure(f"Little Ones, {players} players", "mall", {"players": players, "pack": little_ones}, games)
    for variant in ("classic", "homeward", "heist"):
        measure(f"Sleigh, {variant}", "sleigh", {"variant": variant}, games)
    print(f"\nLessons: mall {lesson_minutes('mall'):.1f} minutes, sleigh {lesson_minutes('sleigh'):.1f}.")


if __name__ == "__main__":
    main()
