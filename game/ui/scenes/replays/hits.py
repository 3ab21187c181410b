"""Finding the hits in a replay."""

from typing import NamedTuple

from game.content.constants import ticks
from game.sim.combat.cards.burns import PULSE
from game.sim.events import BLADE, BOUNDARY, Destroyed, Struck
from game.storage.replays.reading import Replay
from game.ui.killcam.captions import angle_report, culprit, damage_report, name_of
from game.ui.killcam.footage import TICKS_AFTER, cut_footage
from game.ui.scenes.replays.playback import as_seen
from game.view.views import Snapshot

SEARCHED = ticks(20)  # How far one press looks, so that a long lull does not freeze the window.
HISTORY = ticks(2)  # Enough to find a shooter that died while its shot flew.


class ReplayHit(NamedTuple):
    frame: int
    place: int  # Among the hits of its frame.
    blow: Struck


def hits_in(replay: Replay, index: int) -> list[ReplayHit]:
    """The hits of a frame. A burn hits again and again, so only its last hit counts."""
    hits = _every_hit(replay, index)
    later = [
        hit for frame in range(index + 1, min(index + 1 + PULSE, replay.frames)) for hit in _every_hit(replay, frame)
    ]
    last_doses = {_source(hit.blow): hit for hit in (*hits, *later) if _burns(hit.blow)}
    return [hit for hit in hits if not _burns(hit.blow) or last_doses[_source(hit.blow)] is hit]


def _every_hit(replay: Replay, index: int) -> list[ReplayHit]:
    blows = [event for event in replay.frame(index).events if isinstance(event, Struck)]
    return [ReplayHit(index, place, blow) for place, blow in enumerate(blows)]


def _burns(blow: Struck) -> bool:
    return blow.beam or blow.weapon in (BOUNDARY, BLADE)


def _source(blow: Struck) -> tuple[int, int, str]:
    return blow.unit, blow.target, blow.weapon


def next_hit(replay: Replay, index: int, current: ReplayHit | None, way: int) -> ReplayHit | None:
    """Finds the nearest hit after the current one if `way` is 1, or before it if `way` is -1."""
    for frame in range(index, min(max(index + way * SEARCHED, -1), replay.frames), way):
        for hit in hits_in(replay, frame)[::way]:
            if current is None or frame != current.frame or (hit.place - current.place) * way > 0:
                return hit
    return None


def fatal_hit(replay: Replay, index: int) -> ReplayHit | None:
    """The blow that destroyed a player in this frame."""
    players = {unit.id for unit in replay.frame(max(0, index - 1)).units if unit.player}
    blows = [e.blow for e in replay.frame(index).events if isinstance(e, Destroyed) and e.unit in players]
    return next((hit for hit in _every_hit(replay, index) if hit.blow in blows), None)


def frames_around(replay: Replay, hit: ReplayHit) -> list[Snapshot]:
    return [as_seen(replay, frame) for frame in replay.stretch(hit.frame - HISTORY, hit.frame + 1 + TICKS_AFTER)]


def describe(replay: Replay, hit: ReplayHit) -> str:
    """A caption that says who hit whom, where, and how hard."""
    blow = hit.blow
    footage = cut_footage(frames_around(replay, hit), blow)
    edge = f"{name_of(footage.target)}'S {blow.side.upper()}" if footage.target else blow.side.upper()
    damage = damage_report(footage.hits, footage.target)
    return f"{culprit(blow, footage.shooter)} ON {edge} AT {angle_report(blow)}: {damage}"
