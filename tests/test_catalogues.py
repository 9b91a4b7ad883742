"""The message catalogues, and the drawings that cards and pages name."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from krampus import art, text
from krampus.mall.pack import pack_to_data, standard_pack

SOURCE = Path(text.__file__).parents[1]


def placeholders(message):
    return set(re.findall(r"\{(\w+)\}", message))


def test_every_key_that_the_code_spells_out_is_in_the_catalogue():
    english = text.catalogue("en")
    families = "|".join({key.split(".")[0] for key in english if "." in key} - {"mall", "sleigh", "space"})
    code = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*") if path.suffix in (".py", ".js"))
    used = set(re.findall(rf'"((?:{families})\.[\w.]*\w)"', code))
    used = {key for key in used if not key.endswith(".py")}
    assert len(used) > 150
    assert used - english.keys() == set()


@pytest.mark.parametrize("language", text.languages())
def test_a_catalogue_asks_only_for_arguments_that_the_english_has(language):
    english = text.catalogue("en")
    for key, message in text.catalogue(language).items():
        if not key.startswith("pack:"):
            original = english[re.sub(r"\.(zero|one|two|few|many)$", "", key) if key not in english else key]
            assert placeholders(message) <= placeholders(original) | {"count"}, key


def test_every_drawing_that_the_standard_pack_or_the_page_names_exists():
    named = set(re.findall(r"'(?:gift_)?art': '(.*?)'", str(pack_to_data(standard_pack()))))
    for script in SOURCE.rglob("*.js"):
        named |= set(re.findall(r'\b(?:art|picture|heading|token)\("([\w-]+)"', script.read_text(encoding="utf-8")))
    assert len(named) > 60
    assert named - art.drawings().keys() == set()


def test_drawings_are_plain_shapes_that_the_pages_policy_allows():
    shapes = {"svg", "g", "path", "circle", "ellipse", "rect", "line", "polygon", "polyline"}
    for name, path in art.drawings().items():
        for element in ElementTree.parse(path).iter():
            assert element.tag.split("}")[1] in shapes, name
            assert not {"style", "id", "class", "href"} & element.attrib.keys(), name
