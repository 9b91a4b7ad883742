"""The report, as one HTML file that needs nothing else."""

from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from krampus.art import drawings, symbol
from krampus.core.game import Json
from krampus.core.pictures import Pictures
from krampus.lab.balance import card_words, words
from krampus.lab.balance.blanks import DECKS
from krampus.lab.balance.estimates import Contrast
from krampus.lab.balance.findings import ENOUGH_GAMES
from krampus.lab.balance.summary import Summary
from krampus.lab.balance.verdicts import Judged
from krampus.lab.statistics import Interval
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS, Monster, Pack
from krampus.mall.effects import make_box
from krampus.mall.picture.captions import labelled
from krampus.mall.presenter.faces import faces
from krampus.text import say

_TEMPLATES = Path(__file__).parent / "templates"
_THUMBNAIL = 128  # pixels


class _Art:
    """Each drawing or picture that the page uses is in it once."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures, self._used = pictures, set[str]()

    def __call__(self, art: str) -> Markup:
        """A face's art may name a picture, and then the drawing to show if that is missing."""
        name = next(name for name in art.split(":") if name in self._pictures or name in drawings())
        self._used.add(name)
        return Markup('<svg class="art" aria-hidden="true"><use href="#art-{}"/></svg>').format(name)

    def symbols(self) -> Markup:
        return Markup("".join(symbol(name) if name in drawings() else self._own(name) for name in sorted(self._used)))

    def _own(self, name: str) -> str:
        from PIL import Image, ImageOps

        small = ImageOps.fit(Image.open(BytesIO(self._pictures[name])).convert("RGBA"), (_THUMBNAIL, _THUMBNAIL))
        small.save(out := BytesIO(), "WEBP")
        image = f'<image width="1" height="1" href="data:image/webp;base64,{b64encode(out.getvalue()).decode()}"/>'
        return f'<symbol id="art-{name}" viewBox="0 0 1 1">{image}</symbol>'


def _span(changes: Iterable[Contrast | None]) -> Interval:
    """A scale that holds all their intervals and zero, with a margin."""
    ends = [-0.01, 0.01, *(end for change in changes if change for end in change.interval)]
    margin = (max(ends) - min(ends)) / 25
    return min(ends) - margin, max(ends) + margin


def render(summary: Summary, pictures: Pictures | None = None) -> str:
    figures, art = summary.figures, _Art(pictures or {})

    @cache
    def faces_of(pack: Pack) -> Json:
        return dict(faces(make_box(pack, figures.players, "normal"), pictures=True))

    def face(card: Judged) -> Json:
        section = card.subject.section
        found: Json = faces_of(card.pack)["pieces" if section == "shoppers" else section][card.card.id]
        return found

    def picture(card: Judged) -> Markup:
        """An encounter with no drawing of its own is known by its toughest monster."""
        monsters = [faces_of(card.pack)["monsters"][name] for name in face(card).get("monsters", ())]
        shown = max(monsters, key=lambda monster: monster["defense"]) if monsters and not card.card.art else face(card)
        return art(shown["art"])

    def rules(card: Judged) -> str:
        it, said = card.card, face(card)["rules"]
        parts = list(map(say, said if card.subject.section in ("monsters", "shoppers") else [said]))
        if isinstance(it, Monster):
            parts.insert(0, f"Attack {it.attack}, Defense {it.defense}, Virtue {it.virtue}{', ranged' * it.ranged}.")
        return " ".join(parts)

    pages = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cards = [card for deck in DECKS.values() for card in getattr(figures.study.pack, deck)]
    pages.globals.update(
        summary=summary,
        figures=figures,
        study=figures.study,
        absent=[card.name for card in cards if not card.copies_for(figures.players, "normal")],
        art=art,
        picture=picture,
        rules=rules,
        words=words,
        card_words=card_words,
        labelled=labelled,
        say=say,
        span=_span,
        DIFFICULTIES=DIFFICULTIES,
        PLAYER_COUNTS=PLAYER_COUNTS,
        ENOUGH_GAMES=ENOUGH_GAMES,
    )
    return pages.get_template("report.html").render()
