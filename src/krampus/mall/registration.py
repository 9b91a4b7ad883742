"""The mall's entry in the catalog. NumPy and the drawings are imported only when they are asked for."""

from functools import partial

from krampus.core.appraisal import Appraiser
from krampus.core.game import Encoding, Json, Picture
from krampus.core.record import Strict
from krampus.core.registration import PackFormat, Registration, Seating
from krampus.core.telling import event_classes
from krampus.mall import events
from krampus.mall.birthdays import first_player
from krampus.mall.bots import BOTS
from krampus.mall.bounds import bounds
from krampus.mall.cards import PLAYER_COUNTS
from krampus.mall.game import Mall
from krampus.mall.lesson import lesson
from krampus.mall.pack import (
    load_pack,
    open_pack,
    pack_archive,
    pack_from_data,
    pack_text,
    pack_to_data,
    parse_pack,
    shipped_packs,
    warnings_of,
)
from krampus.mall.presenter import MallPresenter
from krampus.mall.presenter.awards import awards
from krampus.mall.presenter.views import MallComponents, MallOffer, MallView
from krampus.mall.rulebook import rulebook_values
from krampus.mall.state import State
from krampus.mall.teamwork import MallTeamwork


class MallOptions(Strict):
    players: int = 4
    difficulty: str = "normal"
    lists: list[str | None] | None = None
    first: int = 0
    always_hunt: bool = False
    shoppers: list[str] | None = None
    pack: Json | None = None


def _game(version: int, options: MallOptions) -> Mall:
    pack = None if options.pack is None else pack_from_data(options.pack)
    return Mall(pack=pack, rules_version=version, **options.model_dump(exclude={"pack"}))


def _picture(game: Mall) -> Picture[State]:
    from krampus.mall.picture import svg, text

    return Picture(partial(text.board_text, game), partial(svg.board_svg, game))


def _encoding(game: Mall) -> Encoding[State]:
    from krampus.mall.encoding import MallEncoding

    return MallEncoding(game)


def _appraiser(game: Mall) -> Appraiser[State]:
    from krampus.mall.bots.expert.appraiser import MallAppraiser

    return MallAppraiser(game)


MALL = Registration(
    name=Mall.name,
    options=MallOptions,
    rules={version: partial(_game, version) for version in (1, 2)},
    bots=BOTS,
    presenter=MallPresenter,
    view=MallView,
    components=MallComponents,
    offer=MallOffer,
    events=event_classes(events),
    seating=Seating(counts=PLAYER_COUNTS, free_pieces=True, lists=True, first_by_birthday=first_player),
    rulebook_values=rulebook_values,
    packs=PackFormat(
        parse=lambda file: pack_to_data(parse_pack(file)),
        load=lambda path: pack_to_data(load_pack(path)),
        open=open_pack,
        text=pack_text,
        archive=pack_archive,
        shipped=shipped_packs,
        warnings=lambda game: warnings_of(game.box.pack),
    ),
    picture=_picture,
    encoding=_encoding,
    bounds=bounds,
    appraiser=_appraiser,
    awards=awards,
    lesson=lesson,
    teamwork=MallTeamwork,
)
