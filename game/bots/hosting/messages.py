"""What passes between the game and a bot's process. The game asks one question at a time, and each gets one reply."""

from typing import Literal

from msgspec import Struct, msgpack

from game.bots.observation import Beam, Plates, Shot, Threat
from game.bots.sketch import Mark
from game.collision.shapes import Point

Pose = tuple[Point, Point, float]  # The arguments of a `Box`.
UnitRow = tuple[int, str, Pose, Point, float, Plates, float, bool]  # The fields of a `Unit`.
WallRow = tuple[Pose, Literal["solid", "mirror", "cover"], float, bool]


class Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Load(Message, frozen=True):
    """Run the file afresh, for a new match."""

    path: bytes  # A file's name need not be text.
    seed: int
    bank: float


class Fly(Message, frozen=True):
    """An `Observation` on its way."""

    tick: int
    me: UnitRow
    mine: tuple[float, int, bool]  # What `Me` adds to a `Unit`.
    allies: list[UnitRow]
    enemies: list[UnitRow]
    shots: tuple[Shot, ...]
    beams: tuple[Beam, ...]
    warnings: tuple[Threat, ...]
    walls: list[WallRow] | None  # None if they are as they were.
    pickups: list[tuple[str, Pose]]
    delay: float
    safe_zone: Pose | None
    goal: Point | None


class Choose(Message, frozen=True):
    kind: str
    options: tuple[str, ...]
    default: str


class Loaded(Message, frozen=True):
    line: int  # Where `pilot` begins.


class Flown(Message, frozen=True):
    controls: tuple[float, float, float, bool, bool, bool]
    marks: list[Mark]


class Chosen(Message, frozen=True):
    option: str


class Failed(Message, frozen=True):
    line: int  # In the bot's file.
    cause: str
    traceback: str = ""
    fatal: bool = False  # Its process is of no more use.


Question = Load | Fly | Choose
Reply = Loaded | Flown | Chosen | Failed

encode = msgpack.Encoder().encode
read_question = msgpack.Decoder(Question).decode
read_reply = msgpack.Decoder(Reply).decode
