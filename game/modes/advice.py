"""What to try next time, from the blow that destroyed a player."""

from game.content.specs import UnitSpec
from game.sim.events import RAM, Struck

_BY_SIDE = {
    "front": "Nose to nose is an even trade. Slide round, and shoot where your aim mark turns green.",
    "flank": "Your flanks are thin. Turn your front to a shot, or dash out of its way.",
    "rear": "Your rear plate is the thinnest. Keep enemies in front of you, and dash when one gets behind.",
    "bank": "That shot came off a wall or a mirror. Do not stay on the line of its bounce.",
}


def advice_on(blow: Struck, killer: UnitSpec | None, charges: int) -> str:
    """`killer` is None for the closing boundary, and `charges` are those that the player died holding."""
    if killer is None:
        return "Stay inside the boundary as it closes."
    if killer.hazard:
        return "A mine bursts when you come close. Shoot it from afar."
    if killer.blurb and (not killer.must_fall or killer.tactic == "snipe"):  # The usual advice would be wrong.
        return f"{killer.title}: {killer.blurb}"
    if blow.beam:
        return "A laser warns first. When its line turns solid, dash sideways out of the striped wedge."
    if charges:
        return "You still had a laser charge. Fire it as soon as it rings a few enemies."
    if blow.weapon != RAM:
        return _BY_SIDE.get(blow.kind, _BY_SIDE["front"])
    if killer.dash_warning:
        return "It shows its lane before it charges. Step out of the lane, then shoot it from behind."
    return "Touching an enemy hurts. Keep moving into open floor, and shoot them as they line up."
