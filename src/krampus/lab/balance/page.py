"""The report, as one HTML file that needs nothing else."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from krampus.art import symbol
from krampus.core.game import Json
from krampus.lab.balance import charts, significance, words
from krampus.lab.balance.deal import MAX_ROUNDS
from krampus.lab.balance.estimates import Contrast, mean
from krampus.lab.balance.figures import FALSE_ALARMS, CardEffect
from krampus.lab.balance.summary import Summary
from krampus.lab.statistics import Interval
from krampus.mall.cards import DIFFICULTIES, PLAYER_COUNTS
from krampus.mall.picture.captions import labelled
from krampus.mall.presenter.faces import faces
from krampus.text import say

_TEMPLATES = Path(__file__).parent / "templates"


class _Art:
    """Each drawing that the page uses is in it once."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def __call__(self, name: str) -> Markup:
        self._used.add(name)
        return Markup('<svg class="art" aria-hidden="true"><use href="#art-{}"/></svg>').format(name)

    def symbols(self) -> Markup:
        return Markup("".join(map(symbol, sorted(self._used))))


def _drawing(cards: Json, effect: CardEffect) -> str:
    """An encounter with no drawing of its own is known by its toughest monster."""
    face = cards[effect.deck][effect.card.id]
    if effect.deck == "encounters" and not effect.card.art:
        face = max((cards["monsters"][name] for name in face["monsters"]), key=lambda monster: monster["defense"])
    return str(face["art"])


def _span(changes: Iterable[Contrast | None]) -> Interval:
    """A scale that holds all their intervals and zero, with a margin."""
    ends = [-0.01, 0.01, *(end for change in changes if change for end in change.interval)]
    margin = (max(ends) - min(ends)) / 25
    return min(ends) - margin, max(ends) + margin


def render(summary: Summary) -> str:
    figures = summary.figures
    pages = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cards = dict(faces(figures.study.box))
    pages.globals.update(
        summary=summary,
        figures=figures,
        study=figures.study,
        faces=cards,
        drawing=partial(_drawing, cards),
        art=_Art(),
        charts=charts,
        words=words,
        labelled=labelled,
        mean=mean,
        say=say,
        span=_span,
        DIFFICULTIES=DIFFICULTIES,
        PLAYER_COUNTS=PLAYER_COUNTS,
        MAX_ROUNDS=MAX_ROUNDS,
        FALSE_ALARMS=FALSE_ALARMS,
        POWER=significance.POWER,
    )
    return pages.get_template("report.html").render()
