"""A state's picture as pixels, for videos."""

from io import BytesIO
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from krampus.core.extras import require
from krampus.library.game import State

# A picture grows and shrinks with the hands that it lists, but a video's frames must all be one size.
_PAGE: Final = b"""
#set page(width: 800pt, height: 800pt, margin: 0pt, fill: white)
#image(bytes(sys.inputs.board), format: "svg", width: 100%, height: 100%, fit: "contain")
"""


def frame(state: State) -> NDArray[np.uint8]:
    require("rl", "render_mode='rgb_array'", "typst")
    import typst

    png = typst.compile(_PAGE, format="png", ppi=72, sys_inputs={"board": state.svg()})
    assert isinstance(png, bytes)
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
