"""Attack a monster that is not across: by itself if the item lasts, and otherwise when it is played."""

from krampus.mall.box import Box
from krampus.mall.cards import Item
from krampus.mall.checks import targets
from krampus.mall.effects.base import Field
from krampus.mall.effects.items.base import Moment, Sight, Unaimed, reach_words, store_faced
from krampus.mall.figures import Powers
from krampus.mall.state import Draft, Position
from krampus.text import Phrase

LEAST_GAIN = 1.2  # in the unit of `fight`, over the best target that is in reach already


class Reach(Unaimed):
    since, fields = 1, {"reach": Field(most=3)}
    role = "weapon"
    moment, search = Moment.CHOOSING_A_TARGET, ("attack",)

    def powers(self, item: Item) -> Powers:
        return Powers(reach=item.reach * item.lasting)

    def occasion(self, item: Item) -> str:
        return "attack"

    def words(self, item: Item) -> Phrase:
        return reach_words("reach" if item.lasting else "reach_played", item)

    def can_play(self, box: Box, mall: Position, item: Item) -> bool:
        if not (store_faced(mall) and mall.turn.can_attack):
            return False
        return len(targets(box, mall, mall.seat, item.reach)) > len(targets(box, mall, mall.seat, mall.turn.reach))

    def play(self, mall: Draft, item: Item) -> None:
        mall.turn = mall.turn._replace(reach=item.reach)

    def is_wanted(self, item: Item, sight: Sight) -> bool:
        state, fight = sight.state, sight.fight
        assert fight
        space, turn = state.shoppers[state.seat].space, state.turn
        without, _ = fight.best_attack(space, max(turn.reach, fight.powers.reach), turn.bonus)
        return fight.best_attack(space, item.reach, turn.bonus)[0] >= without + LEAST_GAIN
