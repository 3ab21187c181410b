"""What passes between the game and a bot's process. The game asks one question at a time, and each gets one reply."""

from msgspec import Struct, msgpack

from game.bots.observation import Observation, Wall
from game.bots.sketch import Jotting


class Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Load(Message, frozen=True):
    """Run the file afresh, for a new match."""

    path: bytes  # A file's name need not be text.
    seed: int
    bank: float


class Fly(Message, frozen=True):
    seen: Observation  # Without its walls, most of which never move.
    wall_count: int
    changed_walls: dict[int, Wall]  # By their places among the walls.


class Choose(Message, frozen=True):
    kind: str
    options: tuple[str, ...]
    default: str


class Loaded(Message, frozen=True):
    line: int  # Where `pilot` begins.


class Flown(Message, frozen=True):
    controls: tuple[float, float, float, bool, bool, bool]
    jottings: list[Jotting]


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
