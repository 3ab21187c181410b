"""The checks of what decides a round: the table of difficulty, the encounters, the twists, the rewards and Survival."""

from collections.abc import Collection

from game.content.checks import Fault, Faults
from game.content.specs import GUEST, Content
from game.content.specs.tournament import MOST_RISK
from game.files.errors import unknown


def round_faults_by_file(content: Content, icons: Collection[str]) -> dict[str, Faults]:
    return {
        "encounters.toml": _encounters(content),
        "rounds.toml": _rounds(content),
        "twists.toml": _twists(content, icons),
        "survival.toml": _survival(content),
        "tournament.toml": _tournament(content, icons),
    }


def _tournament(content: Content, icons: Collection[str]) -> Faults:
    rewards = content.tournament.rewards
    yield from _known("boss_reward", "reward", rewards, content.tournament.boss_reward)
    for name, reward in rewards.items():
        yield from _known(f"rewards.{name}.icon", "icon", icons, reward.icon)
    for risk in range(MOST_RISK + 1):
        if not any(risk in reward.risks for reward in rewards.values()):
            yield Fault("rewards", f"none is for a route of risk {risk}")


def _rounds(content: Content) -> Faults:
    for index, spec in enumerate(content.rounds):
        where = f"rounds[{index}]"
        yield from _known(f"{where}.pilot", "pilot", content.pilots, spec.pilot)
        yield from _act(content, where, spec.act)
        if spec.boss and not any(unit.boss and unit.act == spec.act for unit in content.units.values()):
            yield Fault(f"{where}.boss", f"no boss has act = {spec.act}")
        if not any(each.act == spec.act and each.from_round <= index + 1 for each in content.encounters.values()):
            yield Fault(where, f"no encounter of act {spec.act} may come as early as round {index + 1}")
    for index, act in enumerate(content.acts):
        yield from _known(f"acts[{index}].arenas", "arena", content.arenas, *act.arenas)
        yield from _known(f"acts[{index}].guests", "unit", content.units, *act.guests)
    yield from _known("pace.threat", "unit", content.units, *content.pace.threat)
    yield from _known("pace.formations", "unit", content.units, *content.pace.formations)


def _encounters(content: Content) -> Faults:
    for name, spec in content.encounters.items():
        yield from _act(content, name, spec.act)
        yield from _known(f"{name}.formations", "unit", content.units, *spec.formations)
        for index, wave in enumerate(spec.waves):
            yield from _known(f"{name}.waves[{index}]", "unit", [*content.units, GUEST], *wave)


def _twists(content: Content, icons: Collection[str]) -> Faults:
    for name, spec in content.twists.items():
        yield from _known(f"{name}.icon", "icon", icons, spec.icon)
        yield from _known(f"{name}.each_wave", "unit", content.units, *spec.each_wave)
        if spec.goal and spec.goal.kind == "hunt":
            yield from _known(f"{name}.goal.unit", "unit", content.units, spec.goal.unit)


def _act(content: Content, owner: str, act: int) -> Faults:
    if act > len(content.acts):
        yield Fault(f"{owner}.act", f"is {act}, and there are {len(content.acts)} acts")


def _survival(content: Content) -> Faults:
    spec = content.survival
    yield from _known("arena", "arena", content.arenas, spec.arena)
    if max(spec.beats) > len(content.pace.beats):
        yield Fault("beats", f"has {max(spec.beats)}, and a round has only {len(content.pace.beats)}")


def _known(where: str, kind: str, valid: Collection[str], *names: str) -> Faults:
    return (Fault(where, unknown(kind, name, valid)) for name in names if name not in valid)
