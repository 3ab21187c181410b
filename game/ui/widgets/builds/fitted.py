"""A hull as a build has fitted it out, with its escorts around it."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from game.collision.shapes import Point
from game.content.specs import Content
from game.content.specs.rivals import RivalSpec
from game.sim.vectors import ahead
from game.ui.field.devices import draw_device
from game.ui.field.units.unit import draw_aura, draw_unit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.style import Style
from game.ui.widgets.pictures import resting_view
from game.view.snapshot import gear_of
from game.view.stats import fitted_unit
from game.view.views import DeviceView

ESCORTS_OUT = 36.0  # Escorts are drawn this near the hull however far they fly, so that the hull can stay large.
ESCORT_SIZE = 0.6


class FittedHull:
    def __init__(
        self, content: Content, hull: str, build: Sequence[str], player: int, rival: RivalSpec | None = None
    ) -> None:
        """A `rival` is drawn on the red side, in its own silhouette."""
        unit = fitted_unit(content, hull, build)
        self.view = replace(
            resting_view(unit.spec, "red" if rival else "blue", 0.0),
            look=rival.look if rival and rival.look else unit.spec.look,
            player=player,
            half_length=unit.box.half_size[0],
            half_width=unit.box.half_size[1],
            plates=tuple(unit.full_plates),
            full_plates=tuple(unit.full_plates),
            gear=gear_of(unit),
        )
        escorts = Counter((name, cause.color) for name, cause in unit.blueprint.escorts)
        self._escorts = [(content.devices[name], color, count) for (name, color), count in escorts.items()]
        self._orbit = unit.radius + ESCORTS_OUT

    def draw(self, canvas: Canvas, center: Point, radius: float, seconds: float) -> None:
        pen, style = canvas.moved(center, radius / (self._orbit + 12)), Style(canvas.palette, seconds, calm=True)
        view = replace(self.view, angle=-math.pi / 2 + 0.25 * math.sin(seconds * 0.9))
        draw_aura(pen, replace(view, player=0), style)
        draw_unit(pen, view, style)
        for kind, (spec, color, count) in enumerate(self._escorts):
            for rank in range(count):
                if spec.spacing:
                    angle = view.angle + math.radians(spec.bearing + (rank - (count - 1) / 2) * spec.spacing)
                else:
                    angle = seconds * (-1) ** kind + kind + math.tau * rank / count
                device = DeviceView(0, spec.shape, (0, 0), 0, spec.radius * ESCORT_SIZE, 0, None, color)
                facing = view.angle if spec.weapon else angle
                draw_device(pen, device, ahead((0, 0), angle, self._orbit), facing, style)
