"""The F3 overlay: exactly the shapes that the last tick tested, and what the tick and the frame cost."""

from game.sim.events import Struck
from game.sim.vectors import ahead, bearing
from game.ui.field.walls import wall_corners
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.color import WHITE, fade
from game.ui.gfx.paths import box_corners
from game.ui.gfx.pen import Pen
from game.view.views import Snapshot


def draw_hit_shapes(pen: Pen, snapshot: Snapshot, canvas: Canvas) -> None:
    palette = canvas.palette
    for wall in snapshot.walls:
        pen.lines(wall_corners(wall), fade(palette.good, 0.7), 1, closed=True)
    for pickup in snapshot.pickups:
        pen.lines(box_corners((pickup.x, pickup.y), pickup.half_size, pickup.half_size, 0), palette.good, 1, True)
    for unit in snapshot.units:
        center = (unit.x, unit.y)
        pen.lines(box_corners(center, unit.half_length, unit.half_width, unit.angle), palette.good, 2, closed=True)
        pen.line(center, ahead(center, unit.angle, unit.half_length), palette.good, 1)
    for shot in snapshot.shots:
        tip = (shot.x, shot.y)
        pen.line((shot.x - shot.dx, shot.y - shot.dy), tip, palette.good, 2)
        pen.circle(tip, 2, WHITE, 0)
    for beam in snapshot.beams:
        for lane in beam.lanes:
            pen.lines(lane.outline, palette.good, 2, closed=True)
    for event in snapshot.events:
        if isinstance(event, Struck):
            pen.circle(event.point, 5, palette.accent)
            pen.line(event.point, ahead(event.point, bearing((0, 0), event.normal), 28), palette.accent)


def draw_timings(canvas: Canvas, snapshot: Snapshot, tick_ms: float, frame_ms: float) -> None:
    rows = {
        "TICK": f"{tick_ms:.1f} ms",
        "FRAME": f"{frame_ms:.1f} ms",
        "UNITS": len(snapshot.units),
        "SHOTS": len(snapshot.shots),
        "PICTURE": "{} \N{MULTIPLICATION SIGN} {}".format(*canvas.surface.size),
    }
    canvas.panel((54, 98, 240, 24 * len(rows) + 20), canvas.palette.good, 0.04)
    for row, (name, value) in enumerate(rows.items()):
        canvas.text(name, (70, 120 + 24 * row), 13, canvas.palette.good)
        canvas.text(str(value), (278, 120 + 24 * row), 13, canvas.palette.text, "right")
