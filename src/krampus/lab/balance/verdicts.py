"""What each card does beside a blank, and how that compares with its peers."""

from dataclasses import dataclass, replace
from statistics import median
from typing import Literal, TypeAlias

from krampus.lab.balance.blanks import Subject
from krampus.lab.balance.estimates import Contrast, Rate, histogram, paired_mean, paired_rate
from krampus.lab.balance.jobs import DEALS, MEASURES, Series
from krampus.lab.balance.study import Study
from krampus.lab.statistics import FEW, Interval, wilson_interval
from krampus.mall.cards import Card, KrampusCard, Pack
from krampus.mall.effects import hours_of

# The most notable first. "wounds" is for a card that shows in wounds or captures, and not in how games end.
Verdict: TypeAlias = Literal["strong", "backfires", "nothing", "weak", "works", "wounds", "unclear", "rare"]
Status: TypeAlias = Literal["new", "changed", "before", "removed"]  # "before" is a changed card as it was

ENOUGH = 30  # games in which a card came up, to say that it does little or nothing
FAR = 2  # times the peers' median, or that many times less
_SELDOM = 4  # times fewer of its games changed than of its peers'
_FEWEST_PEERS = 2


@dataclass(frozen=True)
class Judged:
    subject: Subject
    pack: Pack
    card: Card
    status: Status | None
    deals: int
    per_game: dict[str, float]  # the times that it was drawn, was used and wounded
    whole_game: Contrast | None  # on wins, of all its copies
    when_drawn: dict[str, Contrast | None]  # on each of the `MEASURES`, of one copy
    changed: Rate  # the games that went differently, of those in which that copy came up
    verdict: Verdict = "rare"
    shown_by: str = ""  # the measure that the verdict rests on, or "changed"
    typical: float = 0.0  # its peers' median, in that measure

    @property
    def wins(self) -> Contrast | None:
        return self.when_drawn["wins"]

    @property
    def side(self) -> int:
        """1 if it is meant to help the team, and -1 if to hurt it."""
        return 1 if self.subject.section in ("items", "shoppers") else -1

    @property
    def strength(self) -> float:
        """How far it moves the win rate its own side's way."""
        return self.side * self.wins.value if self.wins else 0.0

    @property
    def group(self) -> str:
        """Its peers. A clock card is in another league than Krampus's other cards."""
        return "clock" if isinstance(self.card, KrampusCard) and hours_of(self.card) else self.subject.section


def judge(study: Study, risk: float) -> list[Judged]:
    """Every subject that has had a game. The other pack's cards are no peers, and have none."""
    cards = [
        _measure(study, series, subject, risk)
        for series, subjects in study.subjects.items()
        if study.tallies[series]
        for subject in subjects
    ]
    seen = [card for card in cards if card.pack is study.pack and card.changed.games >= FEW]
    return [
        _with_verdict(
            card, [it for it in seen if it is not card and it.group == card.group and it.pack is card.pack], risk
        )
        for card in cards
    ]


def _measure(study: Study, series: Series, subject: Subject, risk: float) -> Judged:
    tally, pack = study.tallies[series], study.against if study.against and series.kind == "former" else study.pack
    changed = histogram(tally, f"{subject} changed")
    return Judged(
        subject,
        pack,
        subject.card(pack),
        _status(study, series, subject),
        tally[DEALS],
        {what: tally[f"{subject} times {what}", 0] / tally[DEALS] for what in ("drawn", "used", "wounds")},
        paired_rate(histogram(tally, f"{subject} game"), risk),
        {
            name: (paired_rate if name == "wins" else paired_mean)(histogram(tally, f"{subject} {name}"), risk)
            for name in MEASURES
        },
        Rate(changed[1], changed.total()),
    )


def _status(study: Study, series: Series, subject: Subject) -> Status | None:
    if series.kind == "former":
        return "before" if subject in study.subjects.get(series._replace(kind="changed"), ()) else "removed"
    if series.kind != "changed":
        return None
    # A plain shopper was no subject, but is not new for gaining a power.
    known = [Subject("shoppers", card.id) for card in (study.against.shoppers if study.against else ())]
    return "changed" if subject in (*known, *study.subjects.get(series._replace(kind="former"), ())) else "new"


def _with_verdict(card: Judged, peers: list[Judged], risk: float) -> Judged:
    """A card's own interval allows for all comparisons, and must also clear the doubt about its peers."""

    def given(verdict: Verdict, measure: str = "", typical: float = 0.0) -> Judged:
        return replace(card, verdict=verdict, shown_by=measure, typical=typical)

    def towards_its_side(interval: Interval) -> list[float]:
        return sorted(card.side * end for end in interval)

    enough = card.changed.games >= ENOUGH
    if enough and not card.changed.hits and not (card.whole_game and card.whole_game.clear):
        return given("nothing", "changed")
    outcomes = {name: change for name in ("wins", "lead") if (change := card.when_drawn[name])}
    for name, change in outcomes.items():
        if change.clear and card.side * change.value < 0:
            return given("backfires", name)
    if len(peers) >= _FEWEST_PEERS:
        for name, change in outcomes.items():
            theirs = [its for peer in peers if (its := peer.when_drawn[name])]
            typical, (least, most) = median(its.value for its in theirs), towards_its_side(change.wide)
            low, high = (median(towards_its_side(its.interval)[end] for its in theirs) for end in (0, 1))
            if change.clear and least > max(FAR * card.side * typical, high):
                return given("strong", name, typical)
            if enough and low > 0 and most < min(card.side * typical / FAR, low):
                return given("weak", name, typical)
    for name, change in outcomes.items():
        if change.clear:
            return given("works", name)
    for name in ("captures", "wounds"):
        if (harm := card.when_drawn[name]) and harm.clear and card.side * harm.value < 0:
            return given("wounds", name)
    if enough and len(peers) >= _FEWEST_PEERS:
        typical = median(peer.changed.value for peer in peers)
        if wilson_interval(card.changed.hits, card.changed.games, risk)[1] < typical / _SELDOM:
            return given("weak", "changed", typical)
    return given("unclear" if enough else "rare")
