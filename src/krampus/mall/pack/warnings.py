"""What a valid pack's designer should know: games that can never end or be won, and cards that never count."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate, product

from krampus.mall.box import Box
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Pack
from krampus.mall.effects import make_box, threats_of, use_of, uses_in
from krampus.mall.rules.krampus import CARDS_A_ROUND
from krampus.mall.state import MIDNIGHT
from krampus.text import say

NEVER_WON = "the game can never be won"


def warnings_of(pack: Pack) -> list[str]:
    """Only what is certain from the cards. No game is played."""
    return [*by_setting(lambda players, difficulty: flaws(make_box(pack, players, difficulty))), *_idle_cards(pack)]


def by_setting(look: Callable[[int, str], Iterable[str]]) -> list[str]:
    """Look at every player count and difficulty, and say each finding once, with where it holds."""
    found: dict[str, list[tuple[int, str]]] = {}
    for setting in product(PLAYER_COUNTS, DIFFICULTIES):
        for finding in look(*setting):
            found.setdefault(finding, []).append(setting)
    return [f"{_settings_in_words(settings)}{finding}" for finding, settings in found.items()]


def _settings_in_words(settings: Collection[tuple[int, str]]) -> str:
    levels: dict[tuple[int, ...], list[str]] = {}
    for difficulty in DIFFICULTIES:
        if counts := tuple(players for players, level in settings if level == difficulty):
            levels.setdefault(counts, []).append(difficulty)
    parts = []
    for counts, names in levels.items():
        who = [] if counts == PLAYER_COUNTS else [f"with {say(counts)} players"]
        parts += [" ".join(who + ([] if tuple(names) == DIFFICULTIES else [f"on {say(names)}"]))]
    return f"{', and '.join(parts)}, " if any(parts) else ""


def flaws(box: Box) -> Iterator[str]:
    if not any(box.hours[card] for card in box.krampus_deck):
        yield "no card in Krampus's deck has hours, so midnight never comes, and a game may never end"
    if not box.encounter_deck:
        yield f"{NEVER_WON}: the encounter deck is empty, and only an encounter gives gifts"
        return
    best = _best_attack(box)
    immortal = {card.id for card in box.pack.monsters if card.defense > best}
    if all(immortal.intersection(box.encounters[card].monsters) for card in box.encounter_deck):
        yield f"{NEVER_WON}: every encounter has a monster whose Defense is beyond any roll, with all help and items"
    else:
        for monster in sorted(immortal & _monsters_met(box)):
            yield f"monsters {monster!r}: its Defense is beyond any roll, so a store that it enters is shut for good"
    if (most := _most_rounds(box)) and most < _fewest_rounds(box):
        yield f"{NEVER_WON}: even with the best luck, midnight comes before the lists can be filled"


def _best_attack(box: Box) -> int:
    """A 10, with the whole team on one space and every item that helps."""
    parts = [part for card in _obtainable(box) for part in uses_in(box)[card].parts]
    return 10 + len(box.turn_order) - 1 + sum(item.amount for effect, item in parts if effect.helps_to_hit)


def _obtainable(box: Box) -> list[str]:
    """Every item, whichever shoppers play."""
    return [*box.item_deck, *box.innate, *(item for card in box.pack.shoppers for item in card.items)]


def _monsters_met(box: Box) -> set[str]:
    spawned = [threat.brings for card in box.krampus_deck for threat in box.threats[card] if threat.brings]
    return {
        box.pack.prowler,
        *spawned,
        *(name for card in box.encounter_deck for name in box.encounters[card].monsters),
    }


def _most_rounds(box: Box) -> int | None:
    """With the kindest order of Krampus's cards, and every ward. None if no bound is this simple."""
    hours = sorted(box.hours[card] for card in box.krampus_deck)
    wards = sum(box.hours_won[card] for card in _obtainable(box))
    left = MIDNIGHT - box.pack.house_rules.starting_hour + wards
    if hours:
        hours += hours[:1] * left  # after a shuffle, no card is kinder than the kindest
    draws = next((count for count, total in enumerate(accumulate(hours), 1) if total >= left), None)
    return draws and -(-draws // min(CARDS_A_ROUND, len(box.krampus_deck)))


def _fewest_rounds(box: Box) -> int:
    """To fill the longest of the shortest lists: a round in each store, and one in the lobby between them."""
    if any(effect.saves_a_move for card in _obtainable(box) for effect, _ in uses_in(box)[card].parts):
        return 1
    return 2 * sorted(map(len, box.lists.values()))[len(box.turn_order) - 1] - 1


def _idle_cards(pack: Pack) -> Iterator[str]:
    decks = {"encounters": pack.encounters, "items": pack.items, "krampus": pack.krampus}
    started = {("items", item) for card in pack.shoppers for item in card.items}
    for section, cards in decks.items():
        for card in cards:
            if (section, card.id) not in started and not any(
                card.copies_for(*setting) for setting in product(PLAYER_COUNTS, DIFFICULTIES)
            ):
                yield f"{section} {card.id!r}: it has no copies in any deck"
    named = Counter(name for card in pack.encounters for name in card.monsters)
    named.update([pack.prowler, *(it.brings for card in pack.krampus for it in threats_of(card) if it.brings)])
    yield from (f"monsters {card.id!r}: no card brings it" for card in pack.monsters if not named[card.id])
    for item in pack.items:
        whys = [effect.why_useless(part, pack) for effect, part in use_of(item).parts]
        yield from (f"items {item.id!r}: {why}" for why in whys if why)
