"""Why an order to fire shows no shot in the preview of a turn."""

from game.play.preview import Preview
from game.sim.events import Fired, Struck, Warned
from game.sim.unit import Unit


def why_no_shot(preview: Preview, unit: Unit) -> str:
    """A few words, or none if the unit fires or was not told to. `unit` is as the turn begins."""
    order = preview.orders.get(unit.id)
    if order is None or order.action not in ("fire", "laser"):
        return ""
    events = [each for each in preview.events if isinstance(each, Fired | Warned | Struck) and each.unit == unit.id]
    if any(beam.unit == unit.id for frame in preview.frames for beam in frame.beams):
        return ""
    if volleys := [event for event in events if isinstance(event, Fired)]:
        # A shot that ends in the tick in which it is fired leaves no line.
        seen = any(track.unit == unit.id for track in preview.tracks) or any(isinstance(e, Struck) for e in events)
        return "" if seen or not any(volley.shots for volley in volleys) else "its gun is against a wall"
    guns = [gun for gun in unit.guns if gun.mount.trigger == order.action]
    if not guns:
        return "it has no laser" if order.action == "laser" else "it has only a laser" if unit.guns else "it has no gun"
    if order.action == "laser" and not unit.laser.charges:
        return "its laser has no charge"
    if unit.id in preview.destroyed:
        return "it is destroyed first"
    if order.target in preview.destroyed:
        return "its target is destroyed first"
    if preview.outcome:
        return "the battle ends first"
    if any(isinstance(event, Warned) for event in events) or any(gun.stage == "warning" for gun in guns):
        return "its gun fires next turn"
    if order.action == "laser" or all(gun.left >= len(preview.frames) for gun in guns):
        return "its gun is still cooling"
    if order.target and not any(each.team != unit.team and not each.is_fodder for each in preview.frames[0].units):
        return "it has no target"
    return "it tracks too slowly to take aim" if order.target else "it is still turning to its facing"
