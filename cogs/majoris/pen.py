"""A pen that draws smooth sprites."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.ui.pictures import write
from cogs.majoris.canvas import Ink, Sprite, sprite_of

Point = tuple[float, float]

_OVERSAMPLING = 3


def _rounded(points: Sequence[Point]) -> list[Point]:
    """Cut every corner of a polygon, as in Chaikin's algorithm."""
    return [
        (x + (next_x - x) * share, y + (next_y - y) * share)
        for (x, y), (next_x, next_y) in zip(points, [*points[1:], points[0]], strict=True)
        for share in (0.25, 0.75)
    ]


class Pen:
    """Draws in hundredths of a cell of `size` pixels. With no `ground`, the rest is clear."""

    def __init__(self, size: int, ground: Ink | None = None, extent: Point = (100, 100)) -> None:
        self._scale = size * _OVERSAMPLING / 100
        width, height = (round(side * size / 100) * _OVERSAMPLING for side in extent)
        self._image = Image.new("RGBA", (width, height), ground.rgb if ground else 0)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, *numbers: float) -> list[float]:
        return [number * self._scale for number in numbers]

    def box(self, ink: Ink, *corners: float, radius: float = 0) -> None:
        left, top, right, bottom = map(round, self._scaled(*corners))
        edges = (left, top, right - 1, bottom - 1)
        self._draw.rounded_rectangle(edges, round(radius * self._scale), ink.rgb)

    def ring(self, ink: Ink, inset: float, width: float, radius: float) -> None:
        near, thickness, bend = map(round, self._scaled(inset, width, radius))
        far = self._image.width - 1 - near
        self._draw.rounded_rectangle((near, near, far, far), bend, None, ink.rgb, thickness)

    def oval(self, ink: Ink, x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self._draw.ellipse(self._scaled(x - across, y - down, x + across, y + down), ink.rgb)

    def shape(self, ink: Ink, *points: Point, soft: bool = False, mirror: bool = False) -> None:
        """A polygon, with rounded corners if `soft`, and its reflection too if `mirror`."""
        outline = _rounded(_rounded(_rounded(points))) if soft else points
        self._draw.polygon(self._scaled(*(n for point in outline for n in point)), ink.rgb)
        if mirror:
            self.shape(ink, *((100 - x, y) for x, y in outline))

    def text(self, ink: Ink, x: float, y: float, text: str, height: float) -> None:
        """Digits and capitals come out centred on the point."""
        across, baseline, size = self._scaled(x, y + height * 0.37, height)
        write(self._draw, (across, baseline), text, round(size), ink.rgb, anchor="ms")

    def sprite(self) -> Sprite:
        return sprite_of(self._image.reduce(_OVERSAMPLING))
