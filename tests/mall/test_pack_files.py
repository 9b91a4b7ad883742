"""Packs as designers type them: forgiven where the meaning is plain, and told of every slip where it is not."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomlkit

from krampus.core.errors import PackError
from krampus.core.files import encoding_warnings
from krampus.mall.pack import load_pack, parse_pack, read_pack, shipped_packs
from krampus.mall.pack.syntax import line_numbers
from tests.command import as_json, krampus, refusal
from tests.mall.scenes import pack_data
from tests.mutations import garbled, mutated
from tests.scale import scaled

TEXT = read_pack(Path("standard-1")).source.decode().replace("\r\n", "\n")  # an edition, which never changes


def retyped(*changes, text=TEXT):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def faults(text):
    with pytest.raises(PackError) as refused:
        parse_pack(text.encode())
    return str(refused.value).splitlines()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\nattack = 3", "\nAttack = 3"),
        ("entry_dice =", '"Entry Dice" ='),
        ("gift_art =", "gift-art ="),
        ("[house_rules]", "[House-Rules]"),
        ('id = "winter-troll"', 'id = " Winter Troll "'),
        ('id = "imp"', 'id = "Ímp"'),
        ('prowler = "satyr"', 'prowler = "Dark Satyr"'),
        ('["satyr", "imp"]', '["SATYR ", "winged  imp"]'),
        ('monster = "imp"', 'Monster = "Winged Imp"'),
        ('effect = "second_attack"', 'effect = "Second Attack"'),
        ('figure = "attack"', 'figure = "Attack"'),
        ('art = "candy-cane"', 'art = "Candy Cane"'),
        ('name = "Yule Log"', 'name = " Yule \u00a0Log\t"'),
        ("{ easy = [1,", "{ Easy = [1,"),
        ("[[krampus]]", "[[Krampus]]"),
        ('[[monsters]]\nid = "imp"', '[[Monsters]]\nid = "imp"'),
    ],
)
def test_letter_case_accents_and_stray_spaces_change_nothing(old, new):
    assert parse_pack(retyped((old, new)).encode()) == parse_pack(TEXT)


SLIPS = [
    ("\nattack = 3", "\natack = 3", "monsters 'satyr': there is no field 'atack'; did you mean 'attack'?"),
    ("virtue = 4", 'virtue = "4"', "'nightmare': virtue: input should be a valid integer, not the text '4'"),
    ("hp = 3", "hp = 30", "house_rules.hp: input should be less than or equal to 9"),
    ('prowler = "satyr"', 'item_price = 2\nprowler = "satyr"', "'item_price' belongs under the heading [house_rules]"),
    ("starting_hour = 1", 'prowler = "imp"', "'prowler' belongs at the top of the file"),
    ('6, wronged = "the post', '9, wronged = "the post', "lists 'strangers': gifts.store: input should be less"),
    ('["imp", "chain-demon"]', '["imp", "chain-demn"]', "'lost-property': monsters: there is no monster 'chain-demn'"),
    ('effect = "lull"', 'effect = "lul"', "items 'carols': effect: there is no effect 'lul'; did you mean 'lull'?"),
    ("amount = 4\ncopies", "amount = 0\ncopies", "items 'fruitcake': amount: the effect 'attack' needs one"),
    ('art = "key"', 'art = "kee"', "items 'key': art: there is no drawing 'kee'; did you mean 'key'?"),
    ("normal = [4, 7", "nromal = [4, 7", "krampus 'bell': copies: there is no field 'nromal'; did you mean 'normal'?"),
    ('[[items]]\nid = "angel"', '[[item]]\nid = "angel"', "there is no field 'item'; did you mean 'items'?"),
    ("virtue = 2", "damage = 1\nvirtue = 2", "there is no field 'damage'; choose from id, name, "),
]
SYNTAX_ERRORS = [
    ('name = "Flash Sale"', "name = Flash Sale", 'text goes in "quotes"'),
    ("\nranged = true", "\nranged = True", "true and false in small letters"),
    ('id = "hunt"', 'id = "hunt', "a closing quote is missing"),
    ('name = "Overtime"', 'name = "Overtime"; name = "x"', "not valid TOML"),
]


@pytest.mark.parametrize(("old", "new", "words"), SLIPS + SYNTAX_ERRORS)
def test_one_slip_gets_one_message_with_its_line(old, new, words):
    (message,) = faults(retyped((old, new)))
    assert words in message
    assert re.search(r"line (\d+)", message)[1] == str(
        TEXT[: TEXT.index(old.strip("\n"), TEXT.index(old))].count("\n") + 1
    )


def test_in_valid_toml_slips_of_every_kind_come_all_at_once():
    messages = faults(retyped(*((old, new) for old, new, _ in SLIPS)))
    assert len(messages) == len(SLIPS)
    assert all(any(words in message for message in messages) for *_, words in SLIPS)


def test_a_fault_in_a_card_hides_no_other_in_that_card():
    text = retyped(('effect = "ward"', 'effect = "ward"\nlasting = true\ncopys = 100'), ("Stopped Watch", "x" * 61))
    assert [message.split(": ")[1].split()[0] for message in faults(text)] == ["name", "lasting", "there"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (retyped(("virtue = 4", "virtue = 4\nVirtue = 5")), "'Virtue' and 'virtue' are the same"),
        (retyped(('[[monsters]]\nid = "imp"', 'id = "imp"')), "a card lacks its [[heading]]"),
        (retyped(('["satyr", "imp"]', '["satyr", "imp"')), "a comma or a ] is missing"),
        (retyped(('"Overtime"', '"\\u0000"')), "name: text cannot hold control characters"),
        (TEXT.split("[[krampus]]")[0] + "[krampus]\nid = 'a'", "needs double brackets: [[krampus]]"),
        (retyped(("format = 1\n", "")), "must say `format = 2`"),
        (f"```toml\n{TEXT}```\n", "Markdown code fence"),
        (f"{TEXT}~~~", "Markdown code fence"),
        ("{\\rtf1\\ansi format = 1}", "save it as plain text"),
    ],
    ids=range(9),
)
def test_a_slip_in_the_files_shape_is_named(text, words):
    assert words in faults(text)[0]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("item_price = 3", "Item Price = 3", "write it as `item_price =`"),
        ('name = "Overtime"', 'name: "Overtime"', "write it as `name =`"),
        ('name = "Overtime"', 'name\u00a0= "Overtime"', "there is a no-break space there"),
        ("[house_rules]", "[House Rules]", "write it as [house_rules]"),
        ('[[items]]\nid = "angel"', '[items]\nid = "angel"', "each card's heading is written [[items]]"),
        ("[[items]]", "[items]", "an earlier [items] needs double brackets too"),
        ('"Overtime"', "\u201cOvertime\u201d", 'use straight "quotes"'),
        ('"Overtime"', '"Overtime\u201d', "a closing quote is curly"),
        ('"Overtime"', '"The "Big" One"', "a quote ends the text there"),
        ("door = -1", "door = \u20131", "there is an en dash there"),
        ("[1, 1, 0, 0, 0]", "1, 1, 0, 0, 0", "several values go in [brackets]"),
        ("# ---- Items", "// Items", "a comment starts with #"),
        ('art = "key"', 'art = "my-photo"', "no drawing 'my-photo'; borrow one from another card, name a picture such"),
    ],
)
def test_a_slip_of_typing_gets_one_message_that_names_its_cause(old, new, words):
    (message,) = faults(retyped((old, new)))
    assert words in message and len(message) < 200


def test_a_misspelt_field_is_still_checked():
    assert "less than or equal to 20" in faults(retyped(("item_price = 3", "item_prise = 30")))[0]


def test_a_file_from_a_word_processor_is_told_to_use_a_plain_editor():
    (message,) = faults(re.sub(r'"(.*?)"', "\u201c\\1\u201d", TEXT))
    assert "a plain editor" in message
    with pytest.raises(PackError, match="save it as plain text"):
        parse_pack(bytes.fromhex("d0cf11e0a1b11ae1"))


def test_cards_that_share_an_id_are_both_found():
    text = retyped(('id = "angel"', 'id = "yule-log"'))
    first, second = (at for at, line in enumerate(text.splitlines(), 1) if line == 'id = "yule-log"')
    assert faults(text) == [f"items 'yule-log': id: 2 cards share it (lines {first}, {second})"]


def test_a_flood_of_faults_is_cut_short():
    messages = faults(retyped(("virtue = 4", "virtue = 4\n" + "".join(f"x{n} = 1\n" for n in range(5000)))))
    assert (len(messages), messages[-1]) == (101, "and more; mend these first")


def test_every_field_is_found_on_its_line():
    text = 'a = """\n[[x]]\n"""  # [\n[[x]]\nb = [\n 1,\n {c = [2, {d = 3}], "E" = "]"},\n]\n'
    text += "[[x]]\n[[x.y]]\n[[x.y]]\nf.g = 1.5\n"
    assert tomllib.loads(text)
    lines = line_numbers(text)
    places = [
        ("a",),
        ("x", 0),
        ("x", 0, "b"),
        ("x", 0, "b", 1, "c", 1, "d"),
        ("x", 0, "b", 1, "e"),
        ("x", 1, "y", 1, "f", "g"),
    ]
    assert [lines[place].row for place in places] == [1, 4, 5, 7, 7, 12]


def test_no_spoilt_file_gets_a_traceback_or_an_empty_message():
    rng, refused = Random(0), 0
    sound = pack_data(house_rules={"hp": 2})
    text = tomlkit.dumps(sound).encode()
    for number in range(scaled(150, 10_000)):
        try:
            data = garbled(text, rng) if number % 3 else tomlkit.dumps(mutated(sound, rng)).encode()
        except (TypeError, ValueError, AttributeError):  # TOML has no way to say it
            continue
        try:
            parse_pack(data)
        except PackError as problem:
            refused += 1
            assert str(problem).strip()
    assert refused > 50


@pytest.mark.parametrize("name", shipped_packs())
def test_a_new_pack_is_a_commented_copy_that_checks_clean(tmp_path, name):
    file = tmp_path / "mine.toml"
    assert krampus("pack", "new", file, *(["--from", name] * (name != "standard"))).code == 0
    assert load_pack(file) == load_pack(shipped_packs()[name])
    text = file.read_text(encoding="utf-8")
    assert text == shipped_packs()[name].read_text(encoding="utf-8")
    assert text.count("\n#") > 10 or "\nextends =" in text  # an expansion leaves the explaining to the pack it extends
    assert as_json("pack", "check", file) == as_json("pack", "check", name)
    code, out, err = krampus("pack", "check", file)
    assert (code, err) == (0, "") and "is ready to play" in out
    assert ("House rule: Players have 4 HP, not 3." in out) == (name == "little-ones")


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("Süße Grüße".encode("cp1252"), "'Süße', 'Grüße'"),
        ("Ёлка".encode("cp1251"), "'¨ëêà'"),
        ("Café ".encode() + "Süß".encode("cp1252"), "'CafÃ©', 'Süß'"),
    ],
    ids=["western", "cyrillic", "mixed"],
)
def test_a_file_that_is_not_unicode_loads_with_a_warning_that_shows_its_words(tmp_path, name, read):
    file = tmp_path / "mine.toml"
    file.write_bytes(TEXT.encode("ascii").replace(b"Overtime", name))
    (warning,) = as_json("pack", "check", file)["warnings"]
    assert warning.endswith(f"which gives {read}; save it as UTF-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("words", ["Ёлочные игрушки " * 3, "圣诞快乐" * 10], ids=["russian", "chinese"])
def test_a_translated_pack_in_unicode_is_read_right_with_no_warning(encoding, words):
    text = re.sub(r"(?m)^(name =|flavour =|#) .*", f'\\1 "{words.strip()}"', TEXT)
    assert parse_pack(text.encode(encoding)).items[0].flavour == words.strip()
    assert encoding_warnings(text.encode(encoding)) == []


def test_the_standard_game_is_played_without_loading_chardet():
    script = "import sys, krampus; krampus.simulate(krampus.load('mall'), games=1); sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_new_pack_overwrites_nothing(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("a week of work")
    assert "already there" in refusal("pack", "new", file)
    assert file.read_text() == "a week of work"
    assert "cannot write" in refusal("pack", "new", tmp_path / "absent" / "mine.toml")
    assert "did you mean 'little-ones'" in refusal("pack", "new", tmp_path / "new.toml", "--from", "little")


def test_a_new_pack_whose_name_promises_another_format_is_warned_of(tmp_path):
    assert "warning: it is a TOML text file" in krampus("pack", "new", tmp_path / "mine.csv")[2]
    assert krampus("pack", "new", tmp_path / "mine.TOML")[2] == ""


def test_check_lists_every_fault_under_the_files_name(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(retyped(*((old, new) for old, new, _ in SLIPS[:3])), encoding="utf-16")
    lines = refusal("pack", "check", file).splitlines()
    assert len(lines) == 3 and all(line.startswith(f"krampus: {file}: ") for line in lines)
