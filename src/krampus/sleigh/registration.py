"""The sleigh race's entry in the catalog. NumPy and the drawings are imported only when they are asked for."""

from functools import partial

from pydantic import field_validator

from krampus.core.game import Bounds, Encoding, Picture
from krampus.core.record import Strict
from krampus.core.registration import Registration
from krampus.core.telling import event_classes
from krampus.sleigh import events
from krampus.sleigh.bots import BOTS
from krampus.sleigh.bots.appraiser import appraiser_of
from krampus.sleigh.bots.perfect import perfect_play
from krampus.sleigh.dice import BLANK, ROLLS, throws
from krampus.sleigh.game import THREE_D6, Sleigh
from krampus.sleigh.lesson import lesson
from krampus.sleigh.presenter import SleighPresenter
from krampus.sleigh.solver.deal import deal_of
from krampus.sleigh.state import GIFTS, State
from krampus.sleigh.views import SleighComponents, SleighOffer, SleighView


class SleighOptions(Strict):
    variant: str = "classic"
    movement: str = "exact"
    gifts: list[int] | None = None

    @field_validator("gifts", mode="before")
    @classmethod
    def _split(cls, gifts: object) -> object:
        """Accept the gifts as the flag is typed: "7,9,10,11,12,14"."""
        if not isinstance(gifts, str):
            return gifts
        spaces = gifts.replace(",", " ").split()
        if not all(space.isdecimal() and len(space) < 9 for space in spaces):
            raise ValueError("give six spaces, such as 7,9,10,11,12,14")
        return [int(space) for space in spaces]


def _picture(game: Sleigh) -> Picture[State]:
    from krampus.sleigh.picture import svg, text

    return Picture(partial(text.board_text, game), partial(svg.board_svg, game))


def _encoding(game: Sleigh) -> Encoding[State]:
    from krampus.sleigh.encoding import SleighEncoding

    return SleighEncoding(game)


SLEIGH = Registration(
    name=Sleigh.name,
    options=SleighOptions,
    rules={1: lambda options: Sleigh(options.variant, options.movement, options.gifts)},
    bots=BOTS,
    presenter=SleighPresenter,
    view=SleighView,
    components=SleighComponents,
    offer=SleighOffer,
    events=event_classes(events),
    deal_option="gifts",
    picture=_picture,
    encoding=_encoding,
    # A turn has the roll, a keep between throws, at most two actions on the board, and the end.
    bounds=lambda game: Bounds((*THREE_D6, *throws(BLANK)), 1 + (ROLLS - 1) + 2 + 1, ROLLS, GIFTS),
    appraiser=lambda game: appraiser_of(game.variant, game.movement),
    puzzle=lambda game, state: deal_of(state, game.variant, game.movement),
    perfect_play=perfect_play,
    lesson=lesson,
)
