"""Paired games: their shuffles are fair, and the short cuts change no result."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import sqrt

import pytest

from krampus.core.chance import D10, Chance, Luck
from krampus.core.playout import play_out
from krampus.lab.balance.deal import DECKS, Deal
from krampus.lab.balance.shuffle import changed_to, shuffled, without
from krampus.mall.bots.steady import Steady
from krampus.mall.game import Mall
from tests.lab.packs import EXPANSION, STANDARD
from tests.scale import scaled

# Every deck runs out and is shuffled again, and one holds a single kind of card.
THIN = replace(
    STANDARD,
    encounters=tuple(replace(card, copies=1) for card in STANDARD.encounters[5:8]),
    items=(replace(STANDARD.items[2], copies=2),),
    krampus=tuple(
        replace(card, copies=copies) for card, copies in zip(STANDARD.krampus[2:6], (1, 2, 1, 1), strict=True)
    ),
)


def ids(order):
    return "".join(card for card, _ in order)


def taken_out(pack, deck, card_id):
    cards = [replace(card, copies=0) if card.id == card_id else card for card in getattr(pack, deck)]
    return replace(pack, **{deck: tuple(cards)})


@pytest.mark.parametrize(
    ("cards", "shuffle"),
    [
        ("abbc", lambda key: shuffled("abbc", key)),
        ("abcd", lambda key: without(shuffled("abcdxx", key), "x")),
        ("abcd", lambda key: changed_to(shuffled("ab", key), "abcd", f"{key} more")),
        ("abcd", lambda key: changed_to(shuffled("aaabxy", key), "abcd", f"{key} more")),
        ("abbc", lambda key: changed_to(shuffled("abx", key), "abbc", f"{key} more")),
    ],
)
def test_every_order_is_as_likely_as_any_other(cards, shuffle):
    orders = {"".join(order) for order in permutations(cards)}
    each = scaled(150, 5000)
    seen = Counter(ids(shuffle(str(key))) for key in range(each * len(orders)))
    assert set(seen) == orders
    freedom = len(orders) - 1
    assert sum((count - each) ** 2 / each for count in seen.values()) < freedom + 4 * sqrt(2 * freedom)


def test_taking_cards_out_maps_as_many_orders_to_each_smaller_one():
    """So the result is exactly uniform, and not only as far as a sample can tell."""
    deck = [("a", 0), ("b", 0), ("c", 0), ("c", 1), ("x", 0), ("x", 1)]
    assert set(Counter(tuple(without(order, "x")) for order in permutations(deck)).values()) == {720 // 24}
    assert set(Counter(tuple(changed_to(order, "abcy", "")) for order in permutations(deck)).values()) == {720 // 24}


def test_other_cards_keep_their_places():
    order = [(card, 0) for card in "axbcd"]
    assert ids(without(order, "x")) == "adbc"
    assert ids(changed_to(order, "abcdy", "")) == "aybcd"
    assert changed_to(order, "abcdx", "") == order


def test_a_fork_of_luck_goes_on_as_the_original_would():
    luck, roll = Luck(3, 1), Chance("attack", 0, D10)
    luck.draw(roll, 2)
    twin = luck.fork()
    rounds = [2] * 20 + [3] * 20
    assert [twin.draw(roll, number) for number in rounds] == [luck.draw(roll, number) for number in rounds]


class Strict(Mall):
    """Refuses a card that is not there to be drawn."""

    def advance(self, state, step, story=None):
        assert step in (self.chance(state).urn if state.pending else self.legal_actions(state))
        return super().advance(state, step, story)


@pytest.mark.parametrize(
    ("pack", "players", "deals"),
    [
        (STANDARD, 4, scaled(1, 40)),
        (THIN, 3, scaled(4, 300)),
        (replace(THIN, items=STANDARD.items), 2, scaled(2, 100)),
        (EXPANSION, 3, scaled(1, 40)),
    ],
)
def test_resumed_and_skipped_games_end_as_whole_games_without_the_card_do(pack, players, deals):
    """This fails if `steady` ever learns to read the decks. The short cuts must go then."""
    game, kinds = Strict(players, pack=pack), Counter()
    for number in range(deals):
        deal = Deal(game, Steady(game), 1, number)
        end = deal.play()
        replayed = {(deck, card): state for deck, card, state in deal.play_without_each()}
        for purpose, deck in DECKS.items():
            for card in {card for card, _ in deal.orders[purpose]}:
                smaller = Strict(players, pack=taken_out(pack, deck, card))
                # Only a deck that hurts those in the lobby changes the bot's habits, and then it keeps them.
                whole = deal.play_other(smaller, deal.bot if pack is EXPANSION else Steady(smaller))
                kinds[(deck, card) in replayed] += 1
                if (deck, card) in replayed:
                    assert replayed[deck, card] == whole
                else:
                    assert whole._replace(**{deck: getattr(end, deck)}) == end
    assert kinds[True] and (kinds[False] or pack is THIN)


def test_deals_are_won_as_often_as_the_simulators_games():
    game, games = Mall(2), scaled(60, 8000)
    bot = Steady(game)
    dealt = sum(Deal(game, bot, 2, number).play().ending == "gifts" for number in range(games))
    drawn = sum(play_out(game, [bot] * 2, 2, number).state.ending == "gifts" for number in range(games))
    assert abs(dealt - drawn) < 3 * sqrt(games / 2)
