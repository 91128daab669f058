"""A rating over time, as a picture."""

import math

from PIL import Image, ImageDraw

from bot.ui.pictures import encode, write

_SIZE = (640, 300)
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 32, 600, 240
_OVERSAMPLING = 2
_PAPER, _GRID, _INK, _LINE = "#fffbee", "#ddd5c0", "#5c5346", "#c8553d"
_MOST_DOTS = 30


def _levels(ratings: tuple[int, ...]) -> range:
    """Round ratings for the grid, which enclose the whole line."""
    low, high = min(ratings), max(ratings)
    step = 25
    while high - low > step * 4:
        step *= 2
    first = low // step
    return range(first * step, max(math.ceil(high / step), first + 1) * step + 1, step)


def draw_ratings(ratings: tuple[int, ...], matches: int) -> bytes:
    """`ratings` are two or more, and the last is the one after match number `matches`."""
    scale, levels, steps = _OVERSAMPLING, _levels(ratings), len(ratings) - 1
    image = Image.new("RGB", (_SIZE[0] * scale, _SIZE[1] * scale), _PAPER)
    draw = ImageDraw.Draw(image)

    def point(step: int, rating: int) -> tuple[float, float]:
        height = (rating - levels[0]) / (levels[-1] - levels[0])
        x, y = _LEFT + (_RIGHT - _LEFT) * step / steps, _BOTTOM - (_BOTTOM - _TOP) * height
        return x * scale, y * scale

    for level in levels:
        x, y = point(0, level)
        draw.line([(x, y), point(steps, level)], _GRID, 2 * scale)
        write(draw, (x - 14 * scale, y), str(level), 24 * scale, _INK, anchor="rm")
    for step in {0, steps // 2, steps}:
        x, y = point(step, levels[0])
        write(draw, (x, y + 28 * scale), str(matches - steps + step), 24 * scale, _INK)
    points = [point(step, rating) for step, rating in enumerate(ratings)]
    draw.line(points, _LINE, 4 * scale, joint="curve")
    for centre in points if len(points) <= _MOST_DOTS else points[-1:]:
        draw.circle(centre, 6 * scale, _LINE)
    return encode(image.reduce(scale))
