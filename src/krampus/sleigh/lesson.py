"""The sleigh race's guided game, in which the learner is Santa."""

from krampus.core.lesson import Lesson, scripted
from krampus.core.record import Seat, Stop
from krampus.sleigh.game import Sleigh

# A turn to a line, with Krampus first.
_SCRIPT = """
roll fff keep:123 walk:12 end
[roll] roll fhb  [walk] keep:123 walk:4  [end] end
roll ssh keep:123 board end
[danger] roll bbf  [keep] keep:12 bbb  [eject] keep:123 eject  [ejected] end
roll fhb keep:123 walk:17 end
[chase] roll fsh  [push] keep:123 push:8  [meet] walk:8  [met] end
roll fhb keep:123 walk:13 end
[climb] roll wsf  [wild] keep:123 board  [ride] ride:9  [riding] end
roll bbh keep:12 bbf keep:12 bbh end
[hands] roll hhb  [take] keep:123 take  [one] end
roll fhb keep:123 walk:9 end
[again] roll hhf  [both] keep:123 take  [onward] ride:8  [two] end
roll fhb keep:123 walk:8 end
[match] roll whb  [win] keep:123 take  [done]
"""


def lesson() -> Lesson:
    seats = [Seat(name="Santa", piece="santa"), Seat(name="Krampus", piece="krampus", bot="casual")]
    return scripted(Sleigh(gifts=(6, 8, 9, 9, 14, 15)), seats, _SCRIPT, Stop(kind="stopped"))
