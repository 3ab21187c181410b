from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from game.files.errors import DataError, MissingKeyError
from game.files.schema import convert, salvage

PATH = Path("yard.toml")


class Wall(Struct, forbid_unknown_fields=True):
    size: int
    label: Annotated[str, Meta(max_length=3)] = ""


class Yard(Struct, forbid_unknown_fields=True):
    walls: Annotated[tuple[Wall, ...], Meta(min_length=1, max_length=3)] | None = None
    gate: Wall | str = ""


@pytest.mark.parametrize(
    ("table", "kind", "detail"),
    [
        ({"walls": [{}]}, MissingKeyError, 'walls[0]: the key "size" is missing'),
        ({"gate": {}}, MissingKeyError, 'gate: the key "size" is missing'),
        ({"walls": []}, DataError, "walls: has 0 entries; it needs at least 1"),
        ({"walls": [{"size": 1}] * 4}, DataError, "walls: has 4 entries; the limit is 3"),
        ({"gate": {"size": 1, "label": "long"}}, DataError, "gate.label: has 4 characters; the limit is 3"),
        ({"walls": "long"}, DataError, 'walls: must be a list, not "long"'),
    ],
)
def test_a_refusal_has_its_type_its_key_and_its_cause(table, kind, detail):
    with pytest.raises(DataError) as raised:
        convert(PATH, table, Yard)
    assert (type(raised.value), raised.value.detail) == (kind, detail)


@pytest.mark.parametrize(("whole", "kept"), [((), (Wall(1), Wall(3))), ((Wall,), (Wall(1),))])
def test_salvage_leaves_out_as_little_as_it_may_and_tells_each_loss_once(whole, kept):
    skipped = []
    walls = [{"size": 1}, {"size": "big", "label": 2}, {"size": 3, "label": 4}]
    assert salvage(PATH, {"walls": walls}, Yard, skipped, whole) == Yard(kept)
    assert [error.where for error in skipped] == ["walls[1].size", "walls[2].label"]
