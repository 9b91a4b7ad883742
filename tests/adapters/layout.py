"""Observations read back into states, by nothing but the tables of docs/observations.md."""

import re
from functools import cache
from itertools import product
from pathlib import Path

from krampus.mall import checks
from krampus.mall import state as mall
from krampus.mall.box import rolled
from krampus.sleigh import state as sleigh
from krampus.sleigh.dice import Unused

PAGE = (Path(__file__).parents[2] / "docs" / "observations.md").read_text(encoding="utf-8")
HANDFULS = sorted(counts for counts in product(range(4), repeat=4) if sum(counts) <= 3)
PURPOSES = re.search(r"the roll or draw that is due: (.*) \|", PAGE)[1].lower().split(", ")


def table(heading):
    """Its rows, as (block, start, size)."""
    section = PAGE.split(f"# {heading}\n")[1].split("\n#")[0]
    return re.findall(r"(?m)^\| `(\w+)` \| (\d+) \| ([^|]+) \|", section)


def letters(game):
    """What the letters in the sizes stand for."""
    if game.name == "sleigh":
        return {}
    pack = game.box.pack
    decks = pack.monsters, pack.encounters, game.box.items, pack.krampus, pack.lists
    has_thieves = any(part.effect == "steal" for card in pack.monsters for part in card.effects)
    counts = dict(zip("MEIKLD", map(len, (*decks, rolling(game))), strict=True))
    return {"P": game.seats, "T": int(has_thieves), **counts}


@cache
def slices(heading, **sizes):
    found, start = {}, 0
    for block, _, size in table(heading):
        found[block] = slice(start, start := start + eval(size.replace("\N{MULTIPLICATION SIGN}", "*"), {}, sizes))
    return found


def blocks(heading, numbers, **sizes):
    parts = {block: numbers[part] for block, part in slices(heading, **sizes).items()}
    assert sum(map(len, parts.values())) == len(numbers) == max(part.stop for part in slices(heading, **sizes).values())
    return parts


def rolling(game):
    return [card.id for card in game.box.pack.krampus if any(part.stores == "die" for part in card.parts)]


def mall_blocks(game, numbers):
    sizes = letters(game)
    end = max(part.stop for part in slices("The mall", **sizes).values())
    more = blocks("Version 2", numbers[end:], **sizes) if len(numbers) > end else {}
    return blocks("The mall", numbers[:end], **sizes) | more


def rows(numbers, count):
    width = len(numbers) // count
    return [numbers[row * width : (row + 1) * width] for row in range(count)]


def flagged(flags, choices):
    assert set(flags) <= {0, 1}
    return [choice for flag, choice in zip(flags, choices, strict=True) if flag]


def chosen(flags, choices, otherwise=None):
    (choice,) = flagged(flags, choices) or [otherwise]
    return choice


def times(number, scale):
    assert abs(number * scale - round(number * scale)) < 1e-4
    return round(number * scale)


def unsoftened(number, half):
    return round(half * number / (1 - number))


def read_sleigh(numbers, seat):
    """With no turn counter, and no letter for the wild in `unused`."""
    seen = blocks("The sleigh race", numbers)
    assert seen["santa"] == [seat == 0]
    by_seat = (lambda pair: tuple(pair)) if seat == 0 else (lambda pair: tuple(pair)[::-1])
    spaces = range(1, 19)
    position = sleigh.Position(
        players=by_seat([chosen(seen["my_space"], spaces), chosen(seen["their_space"], spaces)]),
        sleigh=chosen(seen["sleigh"], spaces),
        rider=chosen(seen["rider"], (seat, 1 - seat)),
        gifts=tuple(space for space in spaces for _ in range(times(seen["gifts"][space - 1], 6))),
        aboard=times(*seen["aboard"], 6),
        scores=by_seat(times(score, 6) for score in seen["scores"]),
    )
    dice = "".join(chosen(die, "fsbhw", "-") for die in rows(seen["dice"], 3))
    return sleigh.State(
        position,
        stage=chosen(seen["stage"], ("deal", "ready", "throw", "keep", "act", "over")),
        seat=chosen(seen["my_turn"], [seat], 1 - seat),
        rolls=chosen(seen["rolls"], (1, 2, 3), 0),
        dice=dice,
        kept="".join(die if kept else "-" for die, kept in zip(dice, seen["kept"], strict=True)),
        unused=tuple(Unused(*handful, rode=bool(*seen["rode"])) for handful in flagged(seen["unused"], HANDFULS)),
    )


def read_mall(game, numbers):
    """With no counters. A shopper's list is only known to be dealt, and to be one of those that are taken."""
    box, sizes = game.box, letters(game)
    seen = mall_blocks(game, numbers)
    seat = chosen(seen["seat"], range(game.seats))
    seats = [(seat + step) % game.seats for step in range(game.seats)]
    assert chosen(seen["difficulty"], ("easy", "normal", "hard")) == game.difficulty
    assert chosen(seen["first"], seats) == game.first

    def cards(shares, ids, deck):
        pairs = zip(shares, ids, strict=True)
        return tuple(sorted(card for share, card in pairs if share for _ in range(times(share, deck.count(card)))))

    def deck(name, ids, whole):
        return mall.Deck(cards(seen[f"{name}_deck"], ids, whole), cards(seen[f"{name}_discards"], ids, whole))

    phase = chosen(seen["phase"], ("setup", "players", "monsters", "krampus"))
    taken = iter(sorted(set(box.lists) - set(flagged(seen["lists"], box.lists))))

    def shopper(seat, numbers):
        own = blocks("A shopper", numbers, **sizes)
        needs = tuple(flagged(own["needs"], range(1, 7)))
        return mall.Shopper(
            list_id=next(taken) if needs or phase != "setup" else None,
            needs=needs,
            place=chosen(own["place"], (mall.LOBBY, *range(1, 7), mall.PORTAL)),
            space=chosen(own["space"], range(1, 5), 0),
            hp=times(*own["hp"], box.full_hp[seat]),
            virtue=unsoftened(*own["virtue"], box.item_price),
            items=cards(own["items"], box.items, box.all_items),
            resting=cards(own["resting"], box.items, box.all_items),
        )

    def store(numbers):
        own = blocks("A store", numbers, **sizes)
        monsters = tuple(chosen(slot[3:], box.monsters) for slot in rows(own["monsters"], 4))
        encounter = chosen(own["encounter"], box.encounters)
        return mall.Store(monsters, encounter, unsoftened(*own["weakened"], 4), bool(*own["lulled"]))

    shoppers = dict(zip(seats, map(shopper, seats, rows(seen["shoppers"], game.seats)), strict=True))
    move, attack, made, bonus, reach, sneaking = seen["turn"]
    state = mall.State(
        shoppers=tuple(shoppers[seat] for seat in range(game.seats)),
        stores=tuple(map(store, rows(seen["stores"], 6))),
        encounters=deck("encounter", box.encounters, box.encounter_deck),
        items=deck("item", box.items, box.all_items),
        krampus=deck("krampus", box.krampus, box.krampus_deck),
        showing=cards(seen["showing"], box.krampus, box.krampus_deck),
        hour=times(*seen["hour"], 12),
        wards=unsoftened(*seen["wards"], 1),
        captures=sum(each.place == mall.PORTAL for each in shoppers.values()),
        phase=phase,
        seat=chosen(seen["mover"], seats),
        turn=mall.Turn(bool(move), bool(attack), times(made, 2), unsoftened(bonus, 4), times(reach, 3), bool(sneaking)),
        pending=_read_pending(seen, seats, box.turn_order),
        ending=chosen(seen["ending"], ("gifts", "midnight", "portal")),
    )
    if "hurt" in seen:
        assert [times(hp, 9) for hp in seen["full_hp"]] == [box.full_hp[seat] for seat in seats]
        loot = [cards(slot, box.items, box.all_items) if slot else () for slot in rows(seen["loot"], 24)]
        state = _with_version_2(game, state, seen, loot)
    return _with_its_roll(box, state, seen) if state.pending else state


def _with_version_2(game, state, seen, loot):
    stores = tuple(
        store._replace(
            hurt=tuple(slot for slot, hits in enumerate(hurt, 1) for _ in range(times(hits, 3))),
            loot=tuple((slot, card) for slot, cards in enumerate(held, 1) for card in cards),
        )
        for store, hurt, held in zip(state.stores, rows(seen["hurt"], 6), rows(loot, 6), strict=True)
    )
    showing = list(state.showing)
    for (card, store), share in zip(product(rolling(game), range(1, 7)), seen["picked"], strict=True):
        for _ in range(times(share, 2)):
            showing[showing.index(card)] = rolled(card, store)
    showing.sort(key=lambda card: card in rolling(game))  # one that awaits its roll was played last
    return state._replace(stores=stores, showing=tuple(showing))


def _with_its_roll(box, state, seen):
    """Support and drawbacks of format 2 can pass the limits of `due_check`, so its roll is read from what it needs."""
    due, me = state.pending, state.shoppers[state.pending.seat or 0]
    if "due_crowd" in seen:
        due = due._replace(crowd=unsoftened(*seen["due_crowd"], 4))
    elif due.purpose == "defense":
        due = due._replace(crowd=due.check.support + 1)
    if box.pack.format > 1 and due.purpose == "defense":
        foe = checks.foe_in(box, state.showing, due.store, state.stores[due.store - 1], due.slot)
        due = due._replace(check=checks.defense_check(box, me, foe, due.crowd))
    elif "due_need" in seen and due.check:
        ready = box.spent_on(me.items, f"{due.purpose}_rerolls")
        spent = ("?",) * (unsoftened(*seen["due_rerolls"], 1) - len(ready))
        due = due._replace(check=mall.Check(due.check.sides, unsoftened(*seen["due_need"], 10), rerolls=spent + ready))
    elif box.pack.format > 1 and due.check:
        sides = due.check.sides
        due = due._replace(check=mall.Check(sides, sides + 1 - times(seen["due_check"][0], sides)))
    return state._replace(pending=due)


def _read_pending(seen, seats, turn_order):
    purpose = chosen(seen["due"], PURPOSES) or chosen(seen.get("due_too", [0, 0]), ("store", "steal"))
    if purpose is None:
        assert not any(any(numbers) for block, numbers in seen.items() if block.startswith(("due", "lists")))
        return None
    _, target, support, bonus = seen["due_check"]
    sides = 6 if purpose in ("entry", "rescue") else 10
    check = mall.Check(sides, unsoftened(target, 10), times(support, len(seats) - 1), unsoftened(bonus, 4))
    others = sorted(flagged(seen["due_others"], seats), key=turn_order.index)
    return mall.Pending(
        purpose,
        chosen(seen["due_seat"], seats),
        chosen(seen["due_store"], range(1, 7), 0),
        chosen(seen["due_slot"], range(1, 5), 0),
        check if target else None,
        (*others, *flagged(seen["due_spaces"], range(1, 5))),
    )
