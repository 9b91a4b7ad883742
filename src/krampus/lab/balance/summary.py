"""A report's contents, and their JSON."""

from dataclasses import dataclass

from krampus.core.game import Json
from krampus.lab.balance.estimates import Contrast, Histogram, Rate
from krampus.lab.balance.figures import CELLS, Cell, Figures, ListEffect
from krampus.lab.balance.findings import Finding, findings
from krampus.lab.balance.study import Study
from krampus.lab.balance.verdicts import Judged
from krampus.mall.pack import warnings_of
from krampus.mall.presenter.faces import house_rules
from krampus.text import Phrase, say


@dataclass(frozen=True)
class Summary:
    figures: Figures
    findings: list[Finding]
    against_name: str
    warnings: list[str]
    house_rules: list[Phrase]


def summarise(study: Study, against_file: str = "") -> Summary:
    """An edited copy usually keeps its pack's name, and then the other pack goes by its file's."""
    figures, name = Figures(study), ""
    if other := study.against:
        name = other.name if other.name != study.pack.name else against_file or "the other pack"
    return Summary(figures, findings(figures, name), name, warnings_of(study.pack), house_rules(study.pack))


def to_json(summary: Summary) -> Json:
    figures = summary.figures
    study, cards = figures.study, list(figures.taken_out())
    most = max((card.change.games for card in cards if card.change), default=0)
    power = figures.detectable((card.change for card in cards if card.change and card.change.games == most), most)
    return {
        "pack": study.pack.name,
        "players": study.players,
        "seed": study.seed,
        "games": figures.deals,
        "played": figures.played,
        "partial": figures.partial,
        "warnings": summary.warnings,
        "house_rules": [say(rule) for rule in summary.house_rules],
        "findings": [
            {"topic": finding.topic, "text": f"{finding.headline} {finding.detail}", "clear": finding.clear}
            for finding in summary.findings
        ],
        "cells": [
            {"players": players, "difficulty": difficulty, "bot": bot, **_cell(cell)}
            for bot in study.bots
            for players, difficulty in CELLS
            if (cell := figures.cells.get((players, difficulty, bot)))
        ],
        "cards": [
            {"deck": deck, "id": card.id, "name": card.name, "copies": copies, "effect": _change(change)}
            for deck, card, copies, change in cards
        ],
        "verdicts": list(map(_judged, figures.judged)),
        "lists": list(map(_lists, figures.lists)),
        "lineups": list(map(_lists, figures.lineups)),
        "comparisons": figures.comparisons,
        "detectable": power and {"typical": power.typical, "worst": power.worst},
        "games_for_one_point": power
        and {"typical": power.typical_games_for_one_point, "worst": power.games_for_one_point},
        "detectable_when_drawn": figures.power and {"typical": figures.power.typical, "worst": figures.power.worst},
        "against": _against(figures),
    }


def _wins(wins: Rate) -> Json:
    return {"games": wins.games, "wins": wins.hits, "win_rate": wins.value, "interval": list(wins.interval)}


def _counts(counts: Histogram) -> dict[str, int]:
    return {str(value): games for value, games in counts.items()}


def _cell(cell: Cell) -> Json:
    return _wins(cell.wins) | {
        "unfinished": cell.endings["unfinished"].hits,
        "endings": {name: rate.hits for name, rate in cell.endings.items() if name != "unfinished"},
        "mean_rounds": cell.rounds.value,
        "rounds_interval": cell.rounds.interval and list(cell.rounds.interval),
        "rounds": _counts(cell.lengths),
        "captures": _counts(cell.captures),
        "hours_left": _counts(cell.hours_left),
        "gifts_missing": _counts(cell.gifts_missing),
    }


def _change(change: Contrast | None) -> Json | None:
    if change is None:
        return None
    return {
        "change": change.value,
        "interval": list(change.interval),
        "games": change.games,
        "clear": change.clear,
    }


def _judged(it: Judged) -> Json:
    return {
        "section": it.subject.section,
        "id": it.card.id,
        "name": it.card.name,
        "status": it.status,
        "verdict": it.verdict,
        "games": it.deals,
        "per_game": it.per_game,
        "whole_game": _change(it.whole_game),
        "when_drawn": {"games": it.changed.games, "changed": it.changed.hits}
        | {measure: _change(change) for measure, change in it.when_drawn.items()},
    }


def _lists(effect: ListEffect) -> Json:
    return {"ids": [card.id for card in effect.lists], "effect": _change(effect.change)}


def _against(figures: Figures) -> Json | None:
    against, pack = figures.against, figures.study.against
    if against is None or pack is None:
        return None
    return {
        "pack": pack.name,
        "differences": [difference.text for difference in against.differences],
        "cells": [
            {"players": cell[0], "difficulty": cell[1], **_wins(other.wins), "effect": _change(against.wins[cell])}
            for cell, other in against.others.items()
        ],
        "overall": _change(against.overall),
        "rounds": _change(against.rounds),
        "captures": _change(against.captures),
    }
