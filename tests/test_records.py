"""Records and `krampus replay`. The samples are of format 1, and must open with these values for good."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from krampus.catalog import game_of, make_game
from krampus.core.record import MAX_RECORD_BYTES, read_record, replay
from krampus.mall import game as mall_game
from krampus.mall.cards import Boost, Item, Spawn
from krampus.mall.pack import load_pack, standard_pack
from tests.command import as_json, krampus, refusal

SAMPLES = Path(__file__).parent / "samples"


def fields(sample):
    return json.loads((SAMPLES / f"{sample}.json").read_bytes())


def written(folder, content):
    path = folder / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def last_state(path):
    record = read_record(path)
    return replay(game_of(record), record)


@pytest.mark.parametrize(
    ("sample", "steps", "rounds", "outcome", "first_line", "last_words"),
    [
        ("mall-won", 162, 13, ([0, 1], "gifts"), "Krampus Is Coming to Town: Zoë and Björn", "round 13"),
        ("mall-unfinished", 58, 5, None, "Krampus Is Coming to Town: Zoë and Björn", "unfinished"),
        (
            "mall-expansion-won",
            351,
            14,
            ([0, 1, 2], "gifts"),
            "Krampus Is Coming to Town: Zoë, Björn and Resi",
            "round 14",
        ),
        ("sleigh-won", 270, 17, ([0], "more"), "Runaway Sleigh: Nick and Krampus", "6 to 0"),
        ("sleigh-resigned", 328, 21, ([1], "resigned"), "Runaway Sleigh: Nick and Krampus", "Nick resigned"),
    ],
)
def test_a_sample_replays_and_tells_its_story(sample, steps, rounds, outcome, first_line, last_words):
    path = SAMPLES / f"{sample}.json"
    assert as_json("replay", path) == {
        "game": sample.split("-")[0],
        "steps": steps,
        "rounds": rounds,
        "outcome": outcome and {"winners": outcome[0], "reason": outcome[1]},
    }
    code, out, err = krampus("replay", path)
    lines = out.splitlines()
    assert (code, err, lines[0]) == (0, "", first_line)
    assert len(lines) > steps / 2 and last_words in lines[-1]
    assert read_record(path).to_json() == path.read_text(encoding="utf-8")


def test_the_samples_end_in_the_positions_that_they_were_saved_in():
    won, unfinished = last_state(SAMPLES / "mall-won.json"), last_state(SAMPLES / "mall-unfinished.json")
    assert (won.hour, unfinished.hour, unfinished.wards, unfinished.seat) == (11, 4, 1, 1)
    assert [tuple(shopper) for shopper in won.shoppers + unfinished.shoppers] == [
        ("f", (), 4, 1, 1, 2, ("snowball",), ()),
        ("c", (), 4, 4, 2, 6, (), ("ladle", "ladle")),
        ("a", (1,), 0, 0, 3, 2, (), ()),
        ("b", (), 3, 2, 3, 0, ("snowball",), ()),
    ]
    assert [4 - store.monsters.count(None) for store in unfinished.stores] == [4, 2, 0, 4, 1, 0]
    assert last_state(SAMPLES / "sleigh-won.json").position == ((6, 1), 6, 0, (), 0, (6, 0))
    assert last_state(SAMPLES / "sleigh-resigned.json").position == ((7, 10), 10, 1, (7, 10, 12), 0, (0, 3))


def test_the_sample_of_rules_2_ends_where_it_did_and_rules_1_cannot_play_it(tmp_path):
    sample, end = fields("mall-expansion-won"), last_state(SAMPLES / "mall-expansion-won.json")
    assert (sample["rules"], sample["pack"]["format"], sample["options"]["always_hunt"]) == (2, 2, True)
    assert (end.hour, end.captures, end.showing, end.retired) == (7, 1, ("howl", "frost"), ("watch",))
    assert [(it.place, it.hp, it.virtue, len(it.items), it.resting) for it in end.shoppers] == [
        (0, 5, 0, 7, ()),
        (1, 2, 0, 9, ()),
        (1, 3, 1, 15, ("axe", "pole", "sword")),
    ]
    assert [4 - store.monsters.count(None) for store in end.stores] == [0, 2, 1, 1, 3, 0]
    assert " of 351, in round " in refusal("replay", written(tmp_path, sample | {"rules": 1}))


def test_the_sample_pack_opens_whole():
    pack = load_pack(SAMPLES / "pack.toml")
    assert (pack.name, pack.prowler, pack.entry_dice) == ("Glühwein Market", "satyr", (2,) * 4 + (3,) * 4 + (4,) * 3)
    assert (pack.stores[0].flavour, pack.stores[0].gift_art) == ("It's warm — too warm.", "fruitcake")
    assert [(wish.store, wish.wronged) for wish in pack.lists[5].gifts] == [(6, "a king"), (1, "a lodger")]
    assert [(m.attack, m.defense, m.virtue, m.ranged) for m in pack.monsters] == [(3, 3, 1, False), (4, 4, 1, True)]
    assert [(card.door, card.copies_for(5, "easy")) for card in pack.encounters] == [(0, 4), (1, 4)]
    # Records leave defaults out, so these are part of the format.
    assert pack.items[2] == Item(
        id="stopwatch", name="Stopwatch", flavour="", art="", copies=1, effect="ward", lasting=False, amount=0, reach=0
    )
    toll, swarm = pack.krampus
    assert [toll.copies_for(3, level) for level in ("easy", "normal", "hard")] == [2, 4, 9]
    assert (swarm.hours, swarm.spawn) == (0, Spawn(monster="imp", stores=(1, 4)))
    assert swarm.boost == Boost(figure="attack", amount=1, stores=(1, 2, 3))
    assert game_of(read_record(SAMPLES / "mall-won.json")).box.pack == pack


def test_an_edited_standard_pack_does_not_change_an_old_replay(tmp_path, monkeypatch):
    as_json("simulate", "mall", "--games", 1, "--records", tmp_path)
    (path,) = tmp_path.iterdir()
    before = krampus("replay", path)
    edited = replace(standard_pack(), entry_dice=(6,) * 11, items=())
    monkeypatch.setattr(mall_game, "standard_pack", lambda: edited)
    assert make_game("mall", {}).box.pack == edited
    assert krampus("replay", path) == before and before.code == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_reads_the_same_after_an_editor_has_saved_it(tmp_path, encoding):
    text = json.dumps(fields("mall-won"), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(written(tmp_path, text.encode(encoding))) == read_record(SAMPLES / "mall-won.json")


@pytest.mark.parametrize(
    ("number", "step", "words"),
    [
        (1, "z", "step 1 of 163, in round 0: 'z' is not a possible result for 'list'"),
        (2, "f", "step 2 of 163, in round 0: 'f' is not a possible result for 'list'"),
        (3, "attack:1", "step 3 of 163, in round 1: 'attack:1' is not legal now"),
        (3, "\x1b[2J", r"step 3 of 163, in round 1: '\x1b[2J' is not an action of this game"),
        (4, "7", "step 4 of 163, in round 1: '7' is not a possible result for 'entry'"),
        (163, "end", "step 163 of 163, in round 13: 'end' comes after the end of the game"),
    ],
)
def test_the_first_bad_step_is_named_and_no_story_is_told(tmp_path, number, step, words):
    record = fields("mall-won")
    record["steps"].append("also bad")
    record["steps"][number - 1] = step
    path = written(tmp_path, record)
    assert refusal("replay", path) == f"krampus: {path}: {words}\n"


SEAT = {"name": "Ann", "piece": "anna"}


@pytest.mark.parametrize(
    ("sample", "changes", "words"),
    [
        ("mall-won", {"format": 2, "novelty": 1}, "newer Krampusnacht (format 2"),
        ("mall-won", {"rules": 3}, "newer Krampusnacht (rules 3"),
        ("mall-won", {"rules": 3, "options": {"novelty": 1}}, "newer Krampusnacht (rules 3"),
        ("mall-won", {"seats": [SEAT, SEAT]}, "cannot have the pieces"),
        ("sleigh-resigned", {"seats": [SEAT | {"piece": "krampus"}, SEAT | {"piece": "santa"}]}, "cannot have the"),
        ("mall-won", {"format": "1"}, "no format version"),
        ("mall-won", {"rules": 0}, "no rules of version 0"),
        ("mall-won", {"game": "chess"}, "no game 'chess'"),
        ("mall-won", {"pack": None}, "pack is missing"),
        ("mall-won", {"pack": {"format": 3}}, "the pack has format 3"),
        ("mall-won", {"options": {"players": 9}}, "2 to 6 players"),
        ("mall-won", {"seats": [SEAT]}, "1 seats for 2 players"),
        ("mall-won", {"seats": [SEAT, SEAT | {"piece": "elf"}]}, "no piece 'elf'"),
        ("mall-won", {"seats": [SEAT, SEAT | {"name": "\x1b[2J"}]}, "seats.1.name: a name cannot hold control"),
        ("mall-won", {"seats": [SEAT, SEAT | {"bot": ""}]}, "seats.1.bot: "),
        ("mall-unfinished", {"stop": {"kind": "abandoned", "seat": 1}}, "only a resignation names a seat"),
        ("mall-won", {"steps": [3]}, "damaged: steps.0: "),
        ("mall-won", {"setps": []}, "setps: no such field"),
        ("mall-won", {"stop": {"kind": "abandoned"}}, "stop: the game is already over"),
        ("mall-unfinished", {"stop": {"kind": "resigned", "seat": 0}}, "stop: a team cannot resign"),
        ("sleigh-resigned", {"stop": {"kind": "resigned", "seat": 2}}, "stop: only a seat at the table"),
        ("sleigh-resigned", {"stop": {"kind": "stopped"}}, "stop: the result is not certain"),
    ],
)
def test_a_record_that_cannot_be_is_refused_with_its_cause(tmp_path, sample, changes, words):
    assert words in refusal("replay", written(tmp_path, fields(sample) | changes))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"", "damaged", id="empty"),
        pytest.param((SAMPLES / "mall-won.json").read_bytes()[:2000], "damaged", id="cut-short"),
        pytest.param(b'```json\n{"format": 1}\n```', "Markdown code fence", id="fenced"),
        pytest.param((SAMPLES / "pack.toml").read_bytes(), "not JSON", id="a-pack"),
        pytest.param(b"[]", "not a Krampusnacht record", id="other-json"),
        pytest.param(b"\x89PNG\r\n\x1a\n\x00\x81\x8d", "not a text file", id="binary"),
        pytest.param(b"[" * 100_000, "damaged", id="deep"),
        pytest.param(b'{"format": ' + b"9" * 5000 + b"}", "damaged", id="long-number"),
    ],
)
def test_a_file_that_is_no_record_is_refused(tmp_path, content, words):
    assert words in refusal("replay", written(tmp_path, content))


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.json", tmp_path):
        assert f"{path}: cannot read it" in refusal("replay", path)


def test_a_record_may_fill_the_size_limit_but_not_pass_it(tmp_path):
    full = (SAMPLES / "sleigh-won.json").read_bytes().ljust(MAX_RECORD_BYTES)
    assert as_json("replay", written(tmp_path, full))["steps"] == 270
    assert "too large; the limit is 16 MB" in refusal("replay", written(tmp_path, full + b" "))
