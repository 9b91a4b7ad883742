"""A tuned pack's file keeps everything but its copies."""

import re
from pathlib import Path

import pytest

from krampus.core.errors import PackError
from krampus.lab.tune.decks import DECKS, Cell, Decks, decks_of, with_decks
from krampus.lab.tune.rewrite import rehearse, rewrite
from krampus.lab.tune.saving import save
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.pack import parse_pack, shipped_packs
from tests.lab.packs import EXPANSION_TEXT

SAMPLE = (Path(__file__).parents[1] / "samples" / "pack.toml").read_text(encoding="utf-8")
WITHOUT_KRAMPUS = SAMPLE[: SAMPLE.index("[[krampus]]")]
BELL = '[[krampus]]\nid = "bell"\nname = "Bell"\nhours = 1\n'
FOR_THREE = [Cell("normal", 3)]
ON_NORMAL = [Cell("normal", players) for players in PLAYER_COUNTS]
EVERYWHERE = [Cell(difficulty, players) for difficulty in DIFFICULTIES for players in PLAYER_COUNTS]


def recounted(source, cells, card=0):
    """The file with 7 of one of Krampus's cards in these cells."""
    pack = parse_pack(source)

    def sevens(decks):
        return decks.having("krampus", [7 if at == card else count for at, count in enumerate(decks.krampus)])

    return rewrite(source, with_decks(pack, {cell: sevens(decks_of(pack, cell)) for cell in cells}))


@pytest.mark.parametrize(
    ("before", "cells", "after"),
    [
        ("copies = 2  # why\n", EVERYWHERE, "copies = 7  # why\n"),
        ("copies = 2\n", ON_NORMAL, "copies = { easy = 2, normal = 7, hard = 2 }\n"),
        ("copies=2 # why", FOR_THREE, "copies={ easy = 2, normal = [2, 7, 2, 2, 2], hard = 2 } # why"),
        ("copies = 2\n", [Cell(level, 2) for level in DIFFICULTIES], "copies = [7, 2, 2, 2, 2]\n"),
        ("copies = [1,2,3,4,5]\n", [Cell(level, 6) for level in DIFFICULTIES], "copies = [1,2,3,4,7]\n"),
        ("copies = [1, 2, 3, 4, 5]\n", EVERYWHERE, "copies = 7\n"),
        ("copies = { easy = 7, normal = [7, 1, 7, 7, 7], hard = 7 }\n", FOR_THREE, "copies = 7\n"),
        (
            "copies = {hard=[9,9,9,9,9],  normal=[1,2,3,4,5], easy=0x1}\n",
            ON_NORMAL,
            "copies = {hard=[9,9,9,9,9],  normal=7, easy=0x1}\n",
        ),
        (
            "[krampus.copies] # by level\n  easy = 1 # kind\n  normal = 2 # fair\n  hard = 3\n",
            FOR_THREE,
            "[krampus.copies] # by level\n  easy = 1 # kind\n  normal = [2, 7, 2, 2, 2] # fair\n  hard = 3\n",
        ),
        (
            'copies.easy = 1\nflavour = "Dong"\ncopies.normal = 2 # fair\ncopies.hard = 3\n',
            ON_NORMAL,
            'copies.easy = 1\nflavour = "Dong"\ncopies.normal = 7 # fair\ncopies.hard = 3\n',
        ),
        (
            "copies = [\n  1, # two\n  # then\n  2, # three\n  3, 4, 5,\n]\n",
            EVERYWHERE,
            "copies = [\n  7, # two\n  # then\n  7, # three\n  7, 7, 7,\n]\n",
        ),
        (
            "copies = [\n  1, # two\n  2, # three\n  3, 4, 5,\n] # all\n",
            FOR_THREE,
            "copies = { easy = [1, 2, 3, 4, 5], normal = [\n  1, # two\n  7, # three\n  3, 4, 5,\n], "
            "hard = [1, 2, 3, 4, 5] } # all\n",
        ),
        (
            "copies = { easy = 7, normal = [7, # two\n 1, 7, 7, 7], hard = 7 }\n",
            FOR_THREE,
            "copies = { easy = 7, normal = [7, # two\n 7, 7, 7, 7], hard = 7 }\n",
        ),
        ("\n# ---- The end ----\n", EVERYWHERE, "copies = 7\n\n# ---- The end ----\n"),
        ('  flavour = "Dong" # loud', EVERYWHERE, '  flavour = "Dong" # loud\n  copies = 7'),
        (
            'flavour = """\n[[krampus]]\ncopies = 1\n# Dong"""\n',
            EVERYWHERE,
            'flavour = """\n[[krampus]]\ncopies = 1\n# Dong"""\ncopies = 7\n',
        ),
        (
            '" Copies" = { Easy = 1, NORMAL = 2, "hard " = 3 }\n',
            ON_NORMAL,
            '" Copies" = { Easy = 1, NORMAL = 7, "hard " = 3 }\n',
        ),
    ],
)
def test_copies_take_the_shortest_form_that_loses_no_comment(before, cells, after):
    start = WITHOUT_KRAMPUS + BELL
    assert recounted((start + before).encode(), cells).decode() == start + after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("hours = 1 }", "hours = 1, copies = 7 }"),
        ("hours = 1, copies = 2}", "hours = 1, copies = 7}"),
        (
            "copies.easy = 7, copies.normal = 1, hours = 1, copies.hard = 7 }",
            "copies.easy = 7, copies.normal = 7, hours = 1, copies.hard = 7 }",
        ),
    ],
)
def test_cards_in_a_list_stay_on_their_lines(before, after):
    start = 'Krampus = [ # his\n  { id = "a", name = "A", hours = 2 }, # first\n  { id = " Bell ", name = "Bell", '
    end = ", # second\n]\n" + WITHOUT_KRAMPUS
    assert recounted((start + before + end).encode(), EVERYWHERE, card=1).decode() == start + after + end


@pytest.mark.parametrize(
    ("spawn", "after"),
    [
        ('spawn.monster = "imp"\nspawn.stores = [1]\n\n', 'spawn.monster = "imp"\nspawn.stores = [1]\ncopies = 7\n\n'),
        (
            '\n[krampus.spawn]\nmonster = "imp"\nstores = [1]\n',
            'copies = 7\n\n[krampus.spawn]\nmonster = "imp"\nstores = [1]\n',
        ),
    ],
)
def test_new_copies_go_to_the_card_and_not_to_its_parts(spawn, after):
    start = WITHOUT_KRAMPUS + '[[krampus]]\nid = "a"\nname = "A"\n'
    assert recounted((start + spawn + BELL).encode(), EVERYWHERE).decode() == start + after + BELL


def test_a_section_that_is_scattered_stays_so():
    late = '\n# An afterthought\n[[items]]\nid = "pin"\nname = "Pin"\neffect = "ward"\n\n' + BELL + "copies = {}\n"
    source = (SAMPLE + late.format(2)).encode()
    assert recounted(source, EVERYWHERE, card=2).decode() == SAMPLE + late.format(7)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_encoding_becomes_utf8_and_keeps_its_line_ends(encoding, line_end):
    text = SAMPLE.replace("\n", line_end)
    expected = text.replace("normal = [3, 4, 5, 6, 7]", "normal = [3, 7, 5, 6, 7]")
    assert recounted(text.encode(encoding), FOR_THREE) == expected.encode() != text.encode()


@pytest.mark.parametrize("path", shipped_packs().values(), ids=list(shipped_packs()))
def test_changing_every_card_of_a_shipped_pack_touches_only_copies(path):
    source, cell = path.read_bytes(), Cell("hard", 5)
    pack = parse_pack(source)
    more = Decks(*(tuple(count + 1 for count in decks_of(pack, cell).of(deck)) for deck in DECKS))
    written = rewrite(source, with_decks(pack, {cell: more}))
    bare, old = (re.sub(rb"(?m)^copies = .*\n", b"", text) for text in (written, source))
    added = rb'(\n\[\[\w+]]\nid = "[\w-]+"\n)+' if b"\nextends = " in source else b""
    assert bare.startswith(old) and re.fullmatch(added, bare.removeprefix(old))
    loaded = parse_pack(written)
    assert {each: decks_of(loaded, each) for each in EVERYWHERE} == {
        each: more if each == cell else decks_of(pack, each) for each in EVERYWHERE
    }


EXTENDS = 'format = 2\nname = "Mine"\nextends = "standard-1"  # why\n'
NEW_ENTRY = '\n[[krampus]]\nid = "bell"\ncopies = 7\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# no line end", "# no line end\n" + NEW_ENTRY),
        ('[remove]\nkrampus = ["chains"]\n', '[remove]\nkrampus = ["chains"]\n' + NEW_ENTRY),
        ('[[Krampus]]\nid = "chains"\ncopies = 1\n', '[[Krampus]]\nid = "chains"\ncopies = 1\n' + NEW_ENTRY),
        ('[[krampus]]\nID = "Bell"\nhours = 2\n# end\n', '[[krampus]]\nID = "Bell"\nhours = 2\ncopies = 7\n# end\n'),
        ("krampus = []  # none\n", 'krampus = [{ id = "bell", copies = 7 }]  # none\n'),
        (
            'krampus = [\n  { id = "chains", copies = 1 } # few\n]\n',
            'krampus = [\n  { id = "chains", copies = 1 }, # few\n  { id = "bell", copies = 7 }\n]\n',
        ),
    ],
)
def test_an_expansion_gets_an_entry_only_for_a_changed_card_that_has_none(before, after):
    assert recounted((EXTENDS + before).encode(), EVERYWHERE).decode() == EXTENDS + after


def test_an_expansions_own_card_changes_where_it_stands():
    source = EXPANSION_TEXT.encode()
    last = len(parse_pack(source).krampus) - 1
    assert recounted(source, EVERYWHERE, last).decode() == EXPANSION_TEXT.replace("copies = 3", "copies = 7")
    assert rewrite(source, parse_pack(source)) == source


def test_a_text_that_is_not_the_confirmed_pack_is_refused():
    other = parse_pack(SAMPLE.replace("attack = 3", "attack = 9").encode())
    with pytest.raises(PackError, match="cannot be rewritten"):
        rewrite(SAMPLE.encode(), other)


def test_a_pack_that_would_outgrow_the_limit_is_refused_before_any_game():
    source = SAMPLE.encode()
    with pytest.raises(PackError, match="at most 200 KB"):
        rehearse(source + b"#" * (200_000 - len(source)))


def test_writing_over_any_pack_keeps_each_earlier_version(tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_bytes(b"first")
    kept = [save(data, pack) for data in (b"second", b"third", b"third")]
    assert kept == [tmp_path / "mine.toml.1.bak", tmp_path / "mine.toml.2.bak", None]
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == [b"third", b"first", b"second"]
