"""`krampus print`."""

import sys

import pypdfium2
import pytest
import tomlkit

from krampus.core.errors import OptionError, PackError
from krampus.mall.pack import STANDARD_PACK
from krampus.printing.printout import make_printout
from tests.command import krampus, refusal
from tests.printing.pages import SAMPLE, sample, squeezed, texts
from tests.scale import FULL, only_if_full


@pytest.fixture
def out(tmp_path):
    return tmp_path / "game.pdf"


def test_the_flags_reach_the_pdf(out):
    flags = ["--paper", "Letter", "--low-ink", "--bleed", "--only", "toll", "--players", "2", "--difficulty", "normal"]
    code, printed, err = krampus("print", "mall", "--pack", SAMPLE, *flags, "--out", out)
    assert (code, printed, err) == (0, "", f"Wrote {out}: 2 pages.\n")
    assert (
        out.read_bytes()
        == make_printout(
            "mall", sample(), paper="letter", low_ink=True, bleed=True, only=["toll"], players=2, difficulty="normal"
        ).pdf
    )


def test_a_warning_goes_to_stderr_and_the_pdf_is_still_written(tmp_path, out):
    pack = tmp_path / "pack.toml"
    pack.write_text(SAMPLE.read_text(encoding="utf-8").replace("Ladle", "Ladle 雪"), encoding="utf-8")
    code, _, err = krampus("print", "mall", "--pack", pack, "--only", "ladle", "--out", out)
    assert code == 0 and "krampus: warning: items 'ladle': the font has no '雪'" in err
    assert len(pypdfium2.PdfDocument(out.read_bytes())) == 2


def test_a_misleading_name_and_a_pack_that_is_not_unicode_are_warned_of(tmp_path):
    pack, out = tmp_path / "pack.toml", tmp_path / "game.png"
    pack.write_text(SAMPLE.read_text(encoding="utf-8"), encoding="cp1252")
    code, _, err = krampus("print", "mall", "--pack", pack, "--only", "ladle", "--out", out)
    assert code == 0 and f"{out}: warning: it is a PDF" in err and f"{pack}: warning: the file is not Unicode" in err


def test_only_takes_ids_and_names_however_they_are_typed(out):
    assert (
        krampus(
            "print",
            "mall",
            "--only",
            " YULE-LOG, tinker\N{RIGHT SINGLE QUOTATION MARK}s  toys,",
            "--only",
            "Yule Log",
            "--out",
            out,
        ).code
        == 0
    )
    words = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(out.read_bytes()))
    assert "Tinker" in words and (words.count("Yule Log"), words.count("Candy Cane")) == (2, 0)


def test_only_takes_a_name_with_a_comma_in_it():
    pack = sample(items={0: {"name": "Tick, Tock"}})
    front = squeezed(texts(make_printout("mall", pack, only=["tick", "tock", "snowball"]))[0])
    assert (front.count("Tick,Tock"), front.count("Snowball"), front.count("Stopwatch")) == (2, 1, 0)


@only_if_full
def test_the_childrens_pack_prints_whole_with_no_warning(out):
    code, _, err = krampus("print", "mall", "--pack", STANDARD_PACK.with_stem("little-ones"), "--out", out)
    assert code == 0 and err.startswith("Wrote")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["mal"], "did you mean 'mall'?"),
        (["mall", "--paper", "a3"], "there is no paper 'a3'; choose from a4, letter"),
        (["mall", "--only", "yule lgo"], "did you mean 'Yule Log'?"),
        (["mall", "--only", "zzz"], "choose from guide, rulebook, board, pieces, reference, encounters, items"),
        (["mall", "--only", " , "], "--only needs a card or a part"),
        (["mall", "--pack", "nowhere.toml"], "nowhere.toml: cannot read it"),
        (["sleigh", "--only", "items"], "there is no card or part 'items'"),
        (["mall", "--players", "7"], "the mall takes 2 to 6 players, not 7"),
        (["mall", "--players", "0"], "the mall takes 2 to 6 players, not 0"),
        (["mall", "--difficulty", "hardd"], "did you mean 'hard'?"),
        (["sleigh", "--difficulty", "hard"], "sleigh takes no difficulty option"),
        (["sleigh", "--pack", SAMPLE], "--pack is an option of mall"),
    ],
)
def test_bad_input_is_refused_and_an_old_file_kept(words, complaint, out):
    out.write_bytes(b"old")
    assert complaint in refusal("print", *words, "--out", out)
    assert out.read_bytes() == b"old"


def test_it_writes_neither_into_a_missing_folder_nor_over_the_pack(tmp_path):
    assert "cannot write" in refusal("print", "sleigh", "--out", tmp_path / "no" / "game.pdf")
    pack = tmp_path / "pack.toml"
    pack.write_bytes(SAMPLE.read_bytes())
    assert "would overwrite the pack" in refusal("print", "mall", "--out", pack)
    pack = pack.rename(tmp_path / "pack.txt")
    assert "would overwrite the pack" in refusal("print", "mall", "--pack", pack, "--out", pack)
    assert pack.read_bytes() == SAMPLE.read_bytes()


def test_a_shipped_pack_is_printed_over_an_old_printout(out):
    out.write_bytes(b"old")
    assert krampus("print", "mall", "--pack", "little-ones", "--only", "lists", "--out", out).code == 0
    assert out.read_bytes().startswith(b"%PDF")


def test_a_game_that_may_never_end_is_not_printed_without_a_word(tmp_path, out):
    pack = tmp_path / "pack.toml"
    pack.write_text(tomlkit.dumps(sample(krampus=[{"id": "a", "name": "A", "hours": 1, "copies": 0}])))
    code, _, err = krampus("print", "mall", "--pack", pack, "--only", "ladle", "--out", out)
    assert code == 0 and "a game may never end" in err


def test_without_typst_it_gives_the_command_that_installs_it(monkeypatch, out):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert 'krampusnacht[lab]"' in refusal("print", "sleigh", "--out", out)


def test_a_card_that_is_in_no_game_is_not_printed():
    pack = sample(items={0: {"copies": 0}})
    assert "Ladle" not in texts(make_printout("mall", pack, only=["items"]))[0]
    with pytest.raises(OptionError, match="'ladle' is in no game"):
        make_printout("mall", pack, only=["ladle"])


def test_a_pack_at_the_limits_is_refused_whole_but_prints_a_card_at_a_time():
    def many(count, **fields):
        return [{"id": f"card-{count}-{len(fields)}-{n}", "name": "Card", "copies": 99, **fields} for n in range(count)]

    pack = sample(
        encounters=many(200, monsters=["satyr"]), items=many(100, effect="heal", amount=1), krampus=many(100, hours=1)
    )
    with pytest.raises(PackError, match=r"that is 39,6\d\d cards, and one PDF holds 500"):
        make_printout("mall", pack)
    if FULL:
        assert make_printout("mall", pack, only=["card-100-1-7"]).pages == 2 * 11
