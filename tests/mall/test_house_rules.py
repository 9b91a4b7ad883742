from krampus.catalog import presenter_of
from krampus.mall.game import Mall
from krampus.mall.pack import pack_to_data, standard_pack
from krampus.text import say
from tests.mall.scenes import Scene, small_pack

PACK = small_pack(house_rules={"hp": 5, "item_price": 2, "starting_hour": 8})


def test_players_start_with_the_packs_hp_at_its_hour():
    state = Scene(pack=PACK).state
    assert ([shopper.hp for shopper in state.shoppers], state.hour) == ([5, 5], 8)
    assert [shopper.hp for shopper in Mall(2, pack=PACK).initial_state().shoppers] == [5, 5]  # with lists to be dealt
    assert Scene(pack=PACK).needed_to_enter(1) == 5


def test_healing_and_rescue_go_up_to_the_packs_hp():
    scene = Scene(pack=PACK).hand(0, "soup").edit(0, hp=4)
    assert scene.do("play:soup:0").shopper(0).hp == 5
    assert Scene(pack=PACK).hand(0, "soup").legal("play") == set()
    assert Scene(pack=PACK).capture(1).do("rescue:1", "6").shopper(1).hp == 5


def test_an_item_costs_the_packs_price():
    assert Scene(pack=PACK).edit(0, virtue=1).legal("buy") == set()
    assert Scene(pack=PACK).edit(0, virtue=2).do("buy", "key").shopper(0).virtue == 0


def test_only_changed_figures_show_as_house_rules():
    def shown(pack):
        return [say(rule) for rule in presenter_of(Mall(pack=pack)).components()["house_rules"]]

    assert shown(standard_pack()) == []
    assert shown(small_pack(house_rules={"hp": 3, "item_price": 1})) == ["An item costs 1 Virtue, not 3."]
    assert len(shown(PACK)) == 3


def test_a_record_with_no_house_rules_does_not_mention_them():
    assert "house_rules" not in pack_to_data(standard_pack())
