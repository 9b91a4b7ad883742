"""Attack once more in a turn."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.checks import targets
from krampus.mall.effects.base import Field
from krampus.mall.effects.items.base import Moment, Sight, Unaimed, reach_words, store_faced
from krampus.mall.state import Draft, Position
from krampus.text import Phrase

LEAST_ODDS = 0.5  # of a hit, for a single-use one


class SecondAttack(Unaimed):
    since, fields = 1, {"reach": Field(needed=False, most=3)}
    role, worth = "weapon", 2.0
    moment, search = Moment.AFTER_ATTACKING, ("attack",)
    comes_first = True

    def words(self, item: Item) -> Phrase:
        return reach_words(self.name, item)

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        has_attacked = not mall.turn.can_attack and mall.turn.attacks_made == 1
        return bool(has_attacked and store_faced(mall) and targets(box, mall, mall.seat, item.reach))

    def play(self, mall: Draft, item: Item) -> None:
        mall.turn = mall.turn._replace(can_attack=True, reach=item.reach)

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        state, fight = sight.state, sight.fight
        assert fight
        space = state.shoppers[state.seat].space
        _, foe = fight.best_attack(space, max(item.reach, fight.powers.reach))
        if foe is None:
            return False
        return item.lasting or fight.hit_odds(foe, space) >= LEAST_ODDS
