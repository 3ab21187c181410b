"""The notation that the art files share, as in "0,0 4,0 4,4; o 2,2 1": strokes of x,y points, and circles."""

import math

from game.files.errors import shown

FARTHEST = 500  # From the origin, either way.
MOST_STROKES = 100
CIRCLE_SIDES = 24

Stroke = tuple[tuple[float, float], ...]


def parse_strokes(notation: str) -> tuple[Stroke, ...]:
    """Returns the points of each stroke. Bad notation raises ValueError, with a cause that is fit to show."""
    strokes = tuple(_stroke(words) for piece in notation.split(";") if (words := piece.split()))
    if len(strokes) > MOST_STROKES:
        raise ValueError(f"has {len(strokes)} strokes; the limit is {MOST_STROKES}")
    return strokes


def _stroke(words: list[str]) -> Stroke:
    match words:
        case ["o", center, size]:
            (x, y), radius = _point(center), _number(size)
            if radius <= 0:
                raise ValueError(f"a circle's radius must be above 0, not {radius:g}")
            angles = [math.tau * side / CIRCLE_SIDES for side in (*range(CIRCLE_SIDES), 0)]
            return tuple((x + math.cos(angle) * radius, y + math.sin(angle) * radius) for angle in angles)
        case ["o", *_]:
            raise ValueError(f"{shown(' '.join(words))} is not a circle; write its centre and radius, as in o 2,3 5")
    points = tuple(map(_point, words))
    if len(points) < 2:
        raise ValueError(f"the stroke {shown(words[0])} has one point, and needs two or more")
    return points


def _point(word: str) -> tuple[float, float]:
    match word.split(","):
        case [x, y] if x and y:
            return _number(x), _number(y)
    raise ValueError(f"{shown(word)} is not a point; write x,y with no space after the comma, as in 17,0")


def _number(word: str) -> float:
    try:
        number = float(word)
    except ValueError:
        number = math.nan
    if not abs(number) <= FARTHEST:
        raise ValueError(f"{shown(word)} is not a number from -{FARTHEST} to {FARTHEST}")
    return number
