"""The mall's guided game: five rounds with the standard cards, and a short shopping list."""

from dataclasses import replace

from krampus.core.lesson import Lesson, scripted
from krampus.core.record import Seat
from krampus.mall.game import Mall
from krampus.mall.pack import standard_pack

# A round to a paragraph: the learner, then Granny, then the monsters and Krampus.
_SCRIPT = """
[enter] enter:1 5 heavy-discount  [space] space:2  [attack] attack:2 7  [end] end
enter:1 4 space:1 attack:1 2 end
2 5 bell chains

[support] space:1  [together] attack:1 4  [buy] buy fruitcake  [item] end
leave end
6 hourglass coal

[leave] leave  [clock] end
enter:3 6 carol-screamers space:2 attack:2 8 end
1 2 2 candle thick-hides

[rescue] rescue:1 5  [rescued] end
enter:3 4 space:1 attack:1 9 end
8 4 bell snowed-in

[join] enter:3 5  [last] space:3  [play] play:fruitcake  [finish] attack:3 1  [done]
"""


def lesson() -> Lesson:
    pack = standard_pack()
    wishes = [next(wish for card in pack.lists for wish in card.gifts if wish.store == store) for store in (1, 3)]
    short = replace(
        pack,
        lists=tuple(replace(card, gifts=tuple(wishes)) for card in pack.lists),
        # Enough of every card, however the standard decks are tuned.
        encounters=tuple(replace(card, copies=1) for card in pack.encounters),
        krampus=tuple(replace(card, copies=3) for card in pack.krampus),
    )
    game = Mall(2, "easy", short, [card.id for card in pack.lists[:2]])
    return scripted(game, [Seat(name="Lotte", piece="kid"), Seat(name="Granny", piece="granny", bot="casual")], _SCRIPT)
