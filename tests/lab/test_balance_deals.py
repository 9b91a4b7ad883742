"""Paired games: their shuffles are fair, and the short cuts change no result."""

from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import sqrt

import pytest

from krampus.core.chance import D10, Chance, Luck
from krampus.core.playout import play_out
from krampus.lab.balance.blanks import DECKS, Subject, blank_of, made_blank, subjects_of, with_blanks
from krampus.lab.balance.deal import Deal
from krampus.lab.balance.shuffle import changed_to, shuffled, without
from krampus.lab.balance.usage import usage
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


SETTINGS = pytest.mark.parametrize(
    ("pack", "players", "deals"),
    [
        (STANDARD, 4, scaled(1, 40)),
        (THIN, 3, scaled(4, 300)),
        (replace(THIN, items=STANDARD.items), 2, scaled(2, 100)),
        (EXPANSION, 3, scaled(1, 40)),
    ],
)


def deck_cards(pack, players):
    return [card for card in subjects_of(pack, players) if card.section in DECKS.values()]


@SETTINGS
def test_resumed_and_skipped_games_end_as_whole_games_without_the_card_do(pack, players, deals):
    """This fails if `steady` ever learns to read the decks. The short cuts must go then."""
    game, kinds = Strict(players, pack=pack), Counter()
    for number in range(deals):
        deal = Deal(game, Steady(game), 1, number)
        end = deal.watch().state
        for card in deck_cards(pack, players):
            smaller = Strict(players, pack=taken_out(pack, *card))
            # Only a deck that hurts those in the lobby changes the bot's habits, and then it keeps them.
            whole = deal.play_other(smaller, deal.bot if pack is EXPANSION else Steady(smaller)).state
            resumed = deal.play_without(card)
            kinds[bool(resumed)] += 1
            if resumed:
                assert resumed.state == whole
            else:
                assert whole._replace(**{card.section: getattr(end, card.section)}) == end
    assert kinds[True] and (kinds[False] or pack is THIN)


def told(end):
    """All that is left of a game, with each blank under its card's id."""
    return repr((end.state, end.wounds)).replace(blank_of(""), "")


@SETTINGS
def test_games_resumed_with_blanks_end_as_whole_games_of_a_pack_with_that_card_blank_do(pack, players, deals):
    ready, compared = with_blanks(pack), Counter()
    game = Strict(players, pack=ready)
    for number in range(deals):
        deal = Deal(game, Steady(game), 2, number)
        end = deal.watch()
        plain = Mall(players, pack=pack)
        assert told(end) == told(Deal(plain, Steady(plain), 2, number).play())
        for card in deck_cards(pack, players)[number % 2 :: scaled(2, 1)]:
            real, blank = card.card(pack), Subject(card.section, blank_of(card.id)).card(ready)
            if any(card.id in shopper.items for shopper in pack.shoppers):
                continue  # a shopper's own copy would turn blank too
            cards = [
                replace(blank, id=it.id, copies=it.copies) if it is real else it for it in getattr(ready, card.section)
            ]
            other = Strict(players, pack=replace(ready, **{card.section: tuple(cards)}))
            bot = Steady(other)
            bot._lashes = deal.bot._lashes
            resumed = deal.play_with_blanks(card, real.copies_for(players, "normal"))
            assert told(resumed or end) == told(deal.play_other(other, bot))
            compared[card.section] += bool(resumed)
        for monster in pack.monsters:
            other = Strict(players, pack=made_blank(pack, Subject("monsters", monster.id)))
            team = other, Steady(other)
            resumed = deal.play_with_changed(monster.id, lambda team=team: team)
            assert told(resumed or end) == told(deal.play_other(*team))
            compared["monsters"] += bool(resumed)
    assert all(compared[section] for section in ("encounters", "krampus", "monsters"))


def test_a_blank_for_one_copy_keeps_the_size_of_the_deck_through_every_shuffle():
    game = Strict(3, pack=with_blanks(THIN))
    card, refills = next(card for card in THIN.krampus if card.copies == 2), 0
    for number in range(3):
        deal = Deal(game, Steady(game), 1, number)
        deal.watch()
        end = deal.play_with_blanks(Subject("krampus", card.id), 1)
        deck = Counter([*sum(end.state.krampus, ()), *end.state.showing])
        assert (deck[card.id], deck[blank_of(card.id)], deck.total()) == (1, 1, 5)
        refills += end.piles["krampus"].refills
    assert refills


def test_usage_adds_up_to_what_happened():
    game, counts = Mall(3, pack=EXPANSION), Counter()
    for number in range(6):
        deal = Deal(game, Steady(game), 1, number)
        end, seen = deal.watch(), Counter(usage(deal))
        counts += seen
        sums = Counter()
        for (card, what), times in seen.items():
            sums[card.section, what] += times
        purposes = Counter(moment.state.pending.purpose for moment, _ in deal.trail if moment.state.pending)
        assert [sums[deck, "drawn"] for deck in DECKS.values()] == [purposes[purpose] for purpose in DECKS]
        assert sums["monsters", "used"] == purposes["defense"] and sums["shoppers", "drawn"] == 3
        assert sums["encounters", "wounds"] <= sums["monsters", "wounds"] <= end.wounds
        assert end.wounds <= sums["monsters", "wounds"] + seen[Subject("krampus", "ride"), "wounds"]
    # A lash, a power that is told of, one that only counts in a roll, and a weapon, which goes untold too.
    assert counts[Subject("krampus", "ride"), "wounds"] and not counts[Subject("krampus", "bell"), "wounds"]
    assert all(
        counts[Subject(*card), "used"] for card in [("shoppers", "chef"), ("shoppers", "kid"), ("items", "candy-cane")]
    )


def test_an_item_that_is_used_once_counts_once():
    game, seen = Mall(3, pack=STANDARD), Counter()
    once = [Subject("items", card.id) for card in STANDARD.items if not card.lasting]
    for number in range(scaled(8, 200)):
        deal = Deal(game, Steady(game), 1, number)
        deal.watch()
        seen += (counts := Counter(usage(deal)))
        assert [card for card in once if counts[card, "used"] > counts[card, "drawn"]] == []
    assert any(seen[card, "used"] for card in once if card.card(STANDARD).effect == "attack")


def test_deals_are_won_as_often_as_the_simulators_games():
    game, games = Mall(2), scaled(60, 8000)
    bot = Steady(game)
    dealt = sum(Deal(game, bot, 2, number).play().state.ending == "gifts" for number in range(games))
    drawn = sum(play_out(game, [bot] * 2, 2, number).state.ending == "gifts" for number in range(games))
    assert abs(dealt - drawn) < 3 * sqrt(games / 2)
