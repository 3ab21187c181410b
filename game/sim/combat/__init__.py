"""Guns, shots and beams, the damage that they do, and the cards that add to them.

Every attack ends in the same place. A shot, a beam, a ram or a blast finds where it meets a hull, describes itself as
a `Blow` (`blows.py`), and calls `strike` in `damage.py`. Start there, and then follow a shot: `firing.py` makes it,
`sweeps.py` finds what it meets, `ricochet.py` decides whether it bounces, and `shots.py` settles the contact.
`beams.py` and `lanes.py` do the same for beams.

The game's test of skill has two halves. An enemy whose attack misses stalls (`stalls.py`), and an aimed hit on its
weak side then takes an opening (`openings.py`). `off_guard.py` has the two ways to an opening that need no miss.

The rules know of no card. They report a `Trigger` when something happens (`triggers.py`), and `cards/` acts on it.
"""
