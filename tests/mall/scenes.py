"""A small pack for testing rules, and a way to set out a position and play it through `apply`."""

from copy import copy
from fractions import Fraction

from krampus.mall.game import Mall
from krampus.mall.pack import pack_from_data
from krampus.mall.state import LOBBY, PORTAL, Store, removed

ENTRY_DICE = [2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6]
MONSTERS = {  # attack, defense, virtue
    "satyr": (3, 3, 1),
    "imp": (4, 4, 1),
    "troll": (5, 4, 2),
    "demon": (6, 7, 3),
    "nightmare": (8, 9, 4),
}
ENCOUNTERS = {
    "lone": {"monsters": ["satyr"], "copies": 2},
    "pair": {"monsters": ["troll", "demon"]},
    "trio": {"monsters": ["demon", "troll", "nightmare"]},
    "crowd": {"monsters": ["nightmare", "demon", "troll", "imp"]},
    "barred": {"monsters": ["satyr"], "door": 2},
    "ajar": {"monsters": ["satyr"], "door": -1},
}
ITEMS = {
    "club": {"effect": "attack", "lasting": True, "amount": 1},
    "brick": {"effect": "attack", "amount": 3},
    "lid": {"effect": "defense", "lasting": True, "amount": 1},
    "pole": {"effect": "reach", "lasting": True, "reach": 1},
    "sling": {"effect": "reach", "lasting": True, "reach": 3},
    "dart": {"effect": "reach", "reach": 2},
    "coffee": {"effect": "second_attack", "reach": 1},
    "drum": {"effect": "second_attack", "lasting": True},
    "soup": {"effect": "heal", "amount": 2},
    "nurse": {"effect": "heal", "lasting": True, "amount": 1},
    "key": {"effect": "sneak"},
    "socks": {"effect": "stealth", "lasting": True, "amount": 1},
    "rope": {"effect": "summon"},
    "cart": {"effect": "dash"},
    "song": {"effect": "lull"},
    "net": {"effect": "weaken", "amount": 2},
    "angel": {"effect": "guard"},
    "saint": {"effect": "guard", "lasting": True},
    "watch": {"effect": "ward"},
}
KRAMPUS = {
    "calm": {"boost": {"figure": "attack", "amount": 1, "stores": [6]}, "copies": 30},  # rule tests avoid store 6
    "tick": {"hours": 1, "copies": 12},
    "leap": {"hours": 2},
    "rage": {"boost": {"figure": "attack", "amount": 2, "stores": [1, 2]}, "copies": 2},
    "armour": {"boost": {"figure": "defense", "amount": 1, "stores": [1, 3]}, "copies": 2},
    "brood": {"spawn": {"monster": "troll", "stores": [1, 3]}},
    "horde": {"spawn": {"monster": "demon", "stores": [1]}, "boost": {"figure": "attack", "amount": 1, "stores": [1]}},
}
LISTS = {"a": (1, 2, 4), "b": (2, 3, 5), "c": (3, 4, 6), "d": (1, 4, 5), "e": (2, 5, 6), "f": (1, 3, 6)}


def cards(entries, **defaults):
    return [{"id": card, "name": card.title(), **defaults, **entry} for card, entry in entries.items()]


def pack_data(**changes):
    monsters = {
        card: {"kind": "Demon", "attack": attack, "defense": defense, "virtue": virtue, "ranged": card == "imp"}
        for card, (attack, defense, virtue) in MONSTERS.items()
    }
    lists = {card: {"gifts": [{"store": n, "wronged": "a friend"} for n in stores]} for card, stores in LISTS.items()}
    return {
        "format": 1,
        "name": "Test",
        "entry_dice": list(ENTRY_DICE),
        "prowler": "satyr",
        "stores": [{"name": f"Store {number}", "gift": f"Gift {number}"} for number in range(1, 7)],
        "shoppers": cards({f"shopper-{number}": {} for number in range(1, 7)}),
        "lists": cards(lists),
        "monsters": cards(monsters),
        "encounters": cards(ENCOUNTERS),
        "items": cards(ITEMS, copies=2),
        "krampus": cards(KRAMPUS),
    } | changes


def small_pack(**changes):
    return pack_from_data(pack_data(**changes))


SMALL_PACK = small_pack()


def does(effect, **fields):
    return {"effect": effect, **fields}


# What format 2 adds to the small pack.
MORE_MONSTERS = {
    "ogre": {"effects": [does("tough", amount=3)]},
    "wolf": {"effects": [does("fierce", amount=2)]},
    "hag": {"effects": [does("ignore_support")]},
    "queen": {"effects": [does("rally", figure="attack", amount=2), does("rally", figure="defense", amount=1)]},
    "thief": {"effects": [does("steal")]},
    "beast": {},
}
MORE_ENCOUNTERS = {
    "court": {"monsters": ["ogre", "queen", "hag"], "copies": 3},
    "den": {"monsters": ["thief", "wolf", "thief"], "copies": 5},
}
MORE_ITEMS = {
    "clover": does("reroll", roll="attack"),
    "spoon": does("reroll", roll="attack", lasting=True),
    "charm": does("reroll", roll="defense"),
    "mask": does("reroll", roll="entry"),
    "hook": does("reroll", roll="rescue"),
    "ladder": does("rescue", amount=2),
    "bell": does("support", amount=2, lasting=True),
    "chalk": does("defense", amount=2),
    "door": does("defense", amount=5),
    "stake": does("attack", amount=3, kind="Beast"),
    "fur": does("defense", amount=2, kind="Beast", lasting=True),
    "axe": {"lasting": True, "effects": [does("attack", amount=3), does("hinder", roll="defense", amount=2)]},
    "anvil": {"effects": [does("hinder", roll=roll, amount=1) for roll in ("attack", "entry", "rescue")]},
    "pepper": {"effects": [does("attack", amount=5), does("hurt", amount=1)]},
    "spear": {"effects": [does("attack", amount=3), does("reach", reach=3)]},
    "horn": {"effects": [does("summon"), does("attack", amount=3)]},
    "sword": {"lasting": True, "effects": [does("attack", amount=1), does("reroll", roll="attack")]},
    "amulet": {"effects": [does("defense", amount=3), does("reroll", roll="defense")]},
    "relic": {"effects": [does("ward"), does("guard")]},
}
MORE_KRAMPUS = {
    "chase": {"effects": [does("hunt", stores=[1, 2])], "copies": 3},
    "howl": {"effects": [does("hunt", kind="Beast"), does("boost", figure="attack", amount=2, kind="Beast")]},
    "frost": {"effects": [does("bar", amount=2, stores=[1, 2])], "copies": 2},
    "slide": {
        "effects": [does("bar", amount=1, stores="die"), does("spawn", monster="beast", stores="die")],
        "copies": 6,
    },
    "whip": {"effects": [does("lash", amount=1)], "copies": 2},
    "doom": {"hours": 1, "effects": [does("spawn", monster="beast", stores=[2])]},
    "hush": {"effects": [does("nothing")], "copies": 2},
}
MORE_SHOPPERS = {
    "giant": {"hp": 5, "items": ["club", "soup"]},
    "ghost": {"hp": 2, "power": "Drift", "effects": [does("sneak")]},
    "captain": {"effects": [does("support", amount=1)]},
}


def expansion_data(**changes):
    """Every effect, with the plain shoppers first."""
    data = pack_data(format=2)
    data["monsters"] += cards(MORE_MONSTERS, kind="Beast", attack=6, defense=6, virtue=2)
    data["encounters"] += cards(MORE_ENCOUNTERS)
    data["items"] += cards(MORE_ITEMS, copies=2)
    data["krampus"] += cards(MORE_KRAMPUS)
    data["shoppers"] += cards(MORE_SHOPPERS)
    return data | changes


EXPANSION = pack_from_data(expansion_data())


class Scene:
    """A game at its first turn. Seats hold the pack's lists in order. Setting-up methods and `do` change it."""

    def __init__(self, players=2, first=0, pack=SMALL_PACK, difficulty="normal", **options):
        self.game = Mall(players, difficulty, pack, [card.id for card in pack.lists[:players]], first, **options)
        self.state = self.game.initial_state()

    def set(self, **fields):
        self.state = self.state._replace(**fields)
        return self

    def edit(self, seat, **fields):
        shoppers = list(self.state.shoppers)
        shoppers[seat] = shoppers[seat]._replace(**fields)
        return self.set(shoppers=tuple(shoppers))

    def put(self, seat, store, space, **fields):
        return self.edit(seat, place=store, space=space, **fields)

    def capture(self, seat):
        return self.put(seat, PORTAL, 0, hp=0).set(captures=self.state.captures + 1)

    def hand(self, seat, *items):
        """Move these items from the deck to a player."""
        for card in items:
            self.set(items=self.state.items._replace(cards=removed(self.state.items.cards, card)))
        return self.edit(seat, items=tuple(sorted(self.shopper(seat).items + items)))

    def stock(self, store, *monsters, encounter=None):
        """Fill a store's slots from the lowest; None leaves one empty. An encounter comes out of the deck."""
        stores = list(self.state.stores)
        stores[store - 1] = Store((*monsters, None, None, None, None)[:4], encounter)
        if encounter:
            self.set(encounters=self.state.encounters._replace(cards=removed(self.state.encounters.cards, encounter)))
        return self.set(stores=tuple(stores))

    def do(self, *steps):
        for step in steps:
            self.state = self.game.apply(self.state, str(step))
        return self

    def after(self, *steps):
        """A copy in which these steps have been played."""
        return copy(self).do(*steps)

    def end_turns(self):
        """To the first roll of the Monster Phase."""
        while not self.due:
            self.do("end")
        return self

    def to_krampus(self, prowler=6):
        """Everyone left ends their turn and defends with a 10."""
        self.end_turns()
        while self.due != ("prowler", None):
            self.do("1-2" if self.due[0] == "aim" else 10)
        return self.do(prowler)

    def next_round(self, *krampus_cards):
        return self.to_krampus().do(*(krampus_cards or ("calm", "calm")))

    @property
    def due(self):
        """The purpose and seat of the roll or draw that is due."""
        return self.game.chance(self.state)[:2] if self.state.pending else None

    @property
    def urn(self):
        return self.game.chance(self.state).urn

    @property
    def to_act(self):
        return self.game.to_act(self.state)

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    def legal(self, prefix=""):
        return {action for action in self.game.legal_actions(self.state) if action.startswith(prefix)}

    def shopper(self, seat):
        return self.state.shoppers[seat]

    def held(self, seat):
        return sorted(self.shopper(seat).items + self.shopper(seat).resting)

    def where(self, seat):
        return self.shopper(seat).place, self.shopper(seat).space

    def monsters(self, store):
        return list(self.state.stores[store - 1].monsters)

    def encounter(self, store):
        return self.state.stores[store - 1].encounter

    def lowest_face(self, succeeded):
        """Try every face of the die that is due. The lowest that succeeds, after checking that all above it do."""
        results = [succeeded(self.after(face)) for face in self.urn]
        assert results == sorted(results)
        return int(self.urn[results.index(True)]) if True in results else None

    def odds(self, succeeded):
        """The exact chance of success, over every face of the roll that is due and of its rerolls."""
        roll, total = self.state.pending[:4], Fraction()
        for after in map(self.after, self.urn):
            is_due_again = after.state.pending and after.state.pending[:4] == roll
            total += after.odds(succeeded) if is_due_again else succeeded(after)
        return total / len(self.urn)

    def needed_to_enter(self, store):
        seat, trying = self.to_act, self.after(f"enter:{store}")
        if trying.shopper(seat).place == store:
            return 1
        return trying.lowest_face(lambda scene: scene.shopper(seat).place == store)

    def needed_to_hit(self, slot):
        store = self.shopper(self.to_act).place
        return self.after(f"attack:{slot}").lowest_face(lambda scene: scene.monsters(store)[slot - 1] is None)

    def needed_to_rescue(self, captive):
        return self.after(f"rescue:{captive}").lowest_face(lambda scene: scene.shopper(captive).place == LOBBY)

    def needed_to_defend(self):
        """For the next defence roll, after any turns that are left."""
        rolling = copy(self).end_turns()
        purpose, seat = rolling.due
        assert purpose == "defense"
        return rolling.lowest_face(lambda scene: scene.shopper(seat).hp == rolling.shopper(seat).hp)

    def attacks(self):
        """The (store, slot, defender) of each roll in the coming Monster Phase, if every one is a 10."""
        scene, found = copy(self).end_turns(), []
        while scene.due[0] == "defense":
            found.append((scene.state.pending.store, scene.state.pending.slot, scene.due[1]))
            scene.do(10)
        assert scene.due[0] == "prowler"
        return found


def fight(*monsters, players=2, space=1, encounter=None, **options):
    """Seat 0 stands in store 1 with these monsters, and is to act."""
    return Scene(players, **options).stock(1, *monsters, encounter=encounter).put(0, 1, space)
