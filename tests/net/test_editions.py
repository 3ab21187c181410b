"""Equal games must have equal editions, however each was loaded."""

import pickle

from msgspec.structs import replace

from game.content.specs.orders import Order
from game.net.protocol.editions import difference, edition_of


def with_solution(content, order):
    name, mission = next(iter(content.missions.items()))
    return edition_of(replace(content, missions={name: replace(mission, solution=((order,),))}))


def test_content_from_the_cache_is_the_same_as_content_read_afresh(content):
    fresh = Order()
    cached = pickle.loads(pickle.dumps(fresh))
    assert difference(with_solution(content, fresh), with_solution(content, cached)) == ""
    assert "in its missions" in difference(with_solution(content, fresh), with_solution(content, Order(action="hold")))
