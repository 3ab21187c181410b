"""The least that can win: stand still, and shoot at where the nearest enemy will be."""

from game.bots import Command, Observation, lead, turn_toward


def pilot(seen: Observation) -> Command:
    if not seen.enemies:  # A round starts with nobody in sight.
        return Command()
    aim = lead(seen, seen.enemies[0])  # The nearest comes first.
    return Command(turn=turn_toward(seen, aim), fire=True)
