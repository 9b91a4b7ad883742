"""Small packs with quick games, and studies of them."""

from dataclasses import replace

from krampus.lab.balance.study import Study
from krampus.lab.balance.summary import summarise
from krampus.lab.executor import open_executor
from krampus.mall.cards import Boost, Encounter, HouseRules, Item, KrampusCard, Wish
from tests.lab.packs import STANDARD

CALM = KrampusCard(id="calm", name="Calm", boost=Boost(figure="attack", amount=1, stores=(1, 2, 3, 4, 5, 6)), copies=6)
BELL = KrampusCard(id="bell", name="Bell", hours=1, copies=3)

# Everybody needs the same gift, and there are about four rounds to get it.
QUICK = replace(
    STANDARD,
    name="Quick",
    house_rules=HouseRules(starting_hour=9),
    lists=tuple(replace(card, gifts=(Wish(store=1, wronged="somebody"),)) for card in STANDARD.lists),
    encounters=(
        Encounter(id="pair", name="Pair", monsters=("satyr", "imp"), copies=2),
        Encounter(id="troll", name="Troll", monsters=("stone-troll", "satyr"), copies=2),
        Encounter(id="crowd", name="Crowd", monsters=("imp", "imp", "imp"), copies=(0, 1, 1, 1, 1)),
    ),
    items=(Item(id="cane", name="Cane", effect="attack", amount=1, lasting=True, copies=3),),
    krampus=(BELL, CALM),
)


def studied(pack, against=None, games=6, players=2, seed=0, bots=("steady",), for_json=False, cards=True):
    study = Study(pack, against, players, games, seed, bots, for_json)
    if not cards:  # judging them is most of the work
        study.subjects[study.leading] = ()
    with open_executor(1) as executor:
        study.size_up(executor)
        study.finish(executor)
    return study


def summary_of(*packs, **options):
    return summarise(studied(*packs, **options))


def headlines(summary, clear=None):
    return [finding.headline for finding in summary.findings if clear in (None, finding.clear)]
