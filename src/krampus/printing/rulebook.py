"""The rulebooks of the screen, reworded for paper and for the pack, as trees for the templates.

A pack's words join the tree after the Markdown is parsed, so they are never read as markup.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from krampus.core.game import Json
from krampus.mall.cards import HouseRules, Pack
from krampus.mall.pack import standard_pack
from krampus.printing.kit import plain
from krampus.text import rulebooks, say

_PROSE = Path(__file__).parent / "prose"


def notes(game: str) -> list[Json]:
    """How to build the paper game and play with its pieces."""
    return _blocks((_PROSE / f"{game}.md").read_text(encoding="utf-8"), {})


def sleigh() -> list[Json]:
    edits = {
        r" On screen you name it simply by using it\.": "",
        r"(?s)```.*?```": "The board has eighteen spaces: four rows of four, with a pole at each end.",
    }
    return _blocks(_edited("sleigh", edits), {})


def mall(pack: Pack, monsters: Json, house_rules: list[str]) -> list[Json]:
    words = {"pack": plain(pack.name), "prowler": monsters[pack.prowler]["name"]}
    words |= {f"{field}{at}": face[field] for at, face in enumerate(monsters.values()) for field in ("name", "kind")}
    words["ranged"] = say([face["name"] for face in monsters.values() if face["ranged"]])
    edits = {
        r" Birthdays are not saved\.": "",
        r"(?m)(?<=\|---\|\n)(^\| !\[.*\| \d+ \|\n)+": "".join(
            "| ![]({art}) | {{name{0}}} | {{kind{0}}} | {attack} | {defense} | {virtue} |\n".format(at, **face)
            for at, face in enumerate(monsters.values())
        ),
        **_figures(pack.house_rules),
        **_monsters(pack, bool(words["ranged"])),
    }
    if pack != standard_pack():
        edits[r"(?s)The monsters' names, Attack.*?listed at the end\."] = (
            "The monsters, stores, shoppers, lists, cards and entry dice here are those of the pack *{pack}*. "
            "The rulings listed at the end are ours."
        )
        edits[r" The monsters' Virtue values are ours\."] = ""
    if not pack.items:
        edits[r"(?s)In your own turn you can also:.*?what it does\."] = (
            "This pack has none: skip every rule about them."
        )
    title, *rest = _blocks(_edited("mall", edits), words)
    return [title, {"tag": "house", "rules": house_rules}, *rest] if house_rules else [title, *rest]


def _figures(house: HouseRules) -> dict[str, str]:
    """The numbered rules are credited to the original game, so a changed one says that it is a house rule."""
    usual = HouseRules()
    edits: dict[str, str] = {}
    if house.hp != usual.hp:
        edits |= {
            r"3 hit points": f"{house.hp} hit point{'s' * (house.hp > 1)}",
            r"all 3 HP": "all their HP",
            r"past 3 HP": f"past {house.hp} HP",
            r"You have 3 HP\.": f"You have {house.hp} HP (a house rule).",
            r"Three wounds put": "Losing your last HP puts",
        }
    if house.item_price != usual.item_price:
        edits |= {
            r"for 3 Virtue": f"for {house.item_price} Virtue",
            r"3 Virtue buys": f"{house.item_price} Virtue (a house rule) buys",
        }
    if house.starting_hour != usual.starting_hour:
        edits |= {
            r"Set the clock to 1\.": f"Set the clock to {house.starting_hour}.",
            r"at hour 1\.": f"at hour {house.starting_hour} (a house rule).",
        }
    return edits


def _monsters(pack: Pack, any_ranged: bool) -> dict[str, str]:
    """The passages that name a monster."""
    usual = standard_pack()
    if (pack.monsters, pack.prowler) == (usual.monsters, usual.prowler):
        return {}
    edits = {
        r"a Chain Demon with": "a monster with",
        r"A Dark Satyr wanders": "One {prowler} wanders",
        r"sends a Satyr": "sends one {prowler}",
        r"The Imp goes": "A ranged monster goes",
    }
    if any_ranged:
        return edits | {
            r"The Winged Imp can fly, so it goes": "A ranged monster ({ranged}) goes",
            r"gets the Imp": "is attacked",
        }
    return edits | {r"(?s)The Winged Imp can fly.*?gets the Imp\.": "No monster in this pack is ranged."}


def _edited(game: str, edits: Mapping[str, str]) -> str:
    source = rulebooks()[game].read_text(encoding="utf-8")
    for passage, wording in edits.items():
        source, found = re.subn(passage, wording, source)
        assert found == 1, f"the rulebook has {found} passages that match {passage}"
    return source


def _blocks(source: str, words: Mapping[str, str]) -> list[Json]:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])

    def children(parent: SyntaxTreeNode) -> Iterator[Json]:
        for node in parent.children:
            if node.type in ("inline", "thead", "tbody"):
                yield from children(node)
            elif node.type == "softbreak":
                yield {"tag": "text", "text": " "}
            elif node.type == "image":
                yield {"tag": "img", "art": PurePosixPath(str(node.attrs["src"])).stem}
            elif node.type != "text":
                yield {"tag": node.tag, "children": list(children(node))}
            else:
                for at, piece in enumerate(re.split(r"\{(\w+)\}", node.content)):
                    yield {"tag": "words", "text": words[piece]} if at % 2 else {"tag": "text", "text": piece}

    return list(children(SyntaxTreeNode(parser.parse(source))))
