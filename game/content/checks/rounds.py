"""The checks of a run: its rounds, encounters, twists, rewards and challenges, and Survival."""

from game.content.checks.faults import BadValue, BadValues, known
from game.content.specs import GUEST, Content, EncounterSpec, RoundSpec
from game.content.specs.challenges import StatFilter
from game.content.specs.runs import MOST_RISK

LEAST_THREAT = 0.1
_OF_A_BLOW = {"enemy", "plated", "of_boss", "side", "by", "bounces", "opening", "after_dash"}
_OF_A_FIGHT = {"from_round", "from_tier", "flawless"}
# The keys of `only` that apply to each kind of feat.
_FILTERS_OF = {"kill": _OF_A_BLOW, "damage": _OF_A_BLOW, "boss": {"enemy"}, "round": _OF_A_FIGHT, "rival": _OF_A_FIGHT}


def round_faults(content: Content) -> dict[str, BadValues]:
    return {
        "encounters": _encounters(content),
        "rounds": _rounds(content),
        "twists": _twists(content),
        "survival": _survival(content),
        "tournament": _tournament(content),
    }


def _tournament(content: Content) -> BadValues:
    rewards = content.tournament.rewards
    yield from known("boss_reward", "reward", rewards, content.tournament.boss_reward)
    for name, reward in rewards.items():
        yield from known(f"rewards.{name}.icon", "icon", content.icons, reward.icon)
    for risk in range(MOST_RISK + 1):
        if not any(risk in reward.risks for reward in rewards.values()):
            yield BadValue("rewards", f"none is for a route of risk {risk}")


def _rounds(content: Content) -> BadValues:
    # An endless run visits every act again with the last act's rows, so each act must be able to play those.
    last_rows = [spec for spec in content.rounds if spec.act == content.rounds[-1].act]
    for index, act in enumerate(content.acts):
        yield from _arenas(content, f"acts[{index}].arenas", *act.arenas)
        yield from known(f"acts[{index}].guests", "unit", content.units, *act.guests)
        if not _encounters_by(content, index + 1, len(content.rounds) + 1):
            yield BadValue(f"acts[{index}]", f"no encounter has act = {index + 1} and may come by the last round")
        if any(spec.boss for spec in last_rows) and not content.bosses(index + 1):
            yield BadValue(f"acts[{index}]", f"no boss has act = {index + 1}")
    for index, spec in enumerate(content.rounds):
        where = f"rounds[{index}]"
        yield from known(f"{where}.pilot", "pilot", content.pilots, spec.pilot)
        yield from _act(content, where, spec.act)
        if spec.boss and not content.bosses(spec.act):
            yield BadValue(f"{where}.boss", f"no boss has act = {spec.act}")
        yield from known(f"{where}.encounters", "encounter", content.encounters, *spec.encounters)
        if spec.boss and spec.encounters:
            yield BadValue(f"{where}.encounters", "a boss round has none; set `boss = false`, or name another round")
        named = [content.encounters[name] for name in spec.encounters if name in content.encounters]
        if not (possible := named or _encounters_by(content, spec.act, index + 1)):
            yield BadValue(where, f"no encounter of act {spec.act} may come as early as round {index + 1}")
        for encounter in () if spec.boss else possible:
            if not _sends_enemies(content, spec, encounter):
                cause = f'sends no enemy in the encounter "{encounter.name}": raise its `fodder` or its `plated`'
                yield BadValue(where, cause)
    guests = [name for act in content.acts for name in act.guests]
    sent = {*guests, *(name for spec in content.encounters.values() for wave in spec.waves for name in wave)}
    for name, threat in content.pace.threat.items():
        if name in sent and threat < LEAST_THREAT:
            yield BadValue(f"pace.threat.{name}", f"must be at least {LEAST_THREAT}, since waves spend a budget on it")
    if parking := content.pace.parking:
        yield from known("pace.parking.unit", "unit", content.units, parking.unit)
    yield from known("pace.threat", "unit", content.units, *content.pace.threat)
    yield from known("pace.formations", "unit", content.units, *content.pace.formations)


def _encounters_by(content: Content, act: int, number: int) -> list[EncounterSpec]:
    """Returns the encounters of an act that may come in the round of this number."""
    return [spec for spec in content.encounters.values() if spec.act == act and spec.from_round <= number]


def _sends_enemies(content: Content, row: RoundSpec, encounter: EncounterSpec) -> bool:
    names = {name for wave in encounter.waves for name in wave}
    kinds = [content.units[name] for name in names - {GUEST}]
    kinds += [content.units[name] for name in content.acts[row.act - 1].guests if GUEST in names]
    fodder, plated = row.fodder * encounter.fodder, row.plated * encounter.plated
    return any((fodder if kind.fodder else plated) > 0 for kind in kinds)


def _arenas(content: Content, where: str, *names: str) -> BadValues:
    for fault in known(where, "arena", content.arenas, *names):
        yield fault._replace(cause=f"{fault.cause} (an arena of your own must be in the mod's arenas folder)")


def _encounters(content: Content) -> BadValues:
    for name, spec in content.encounters.items():
        yield from _act(content, name, spec.act)
        yield from known(f"{name}.formations", "unit", content.units, *spec.formations)
        for index, wave in enumerate(spec.waves):
            yield from known(f"{name}.waves[{index}]", "unit", [*content.units, GUEST], *wave)


def _twists(content: Content) -> BadValues:
    for name, spec in content.twists.items():
        yield from known(f"{name}.icon", "icon", content.icons, spec.icon)
        yield from known(f"{name}.each_wave", "unit", content.units, *spec.each_wave)
        if spec.goal and spec.goal.kind == "hunt":
            yield from known(f"{name}.goal.unit", "unit", content.units, spec.goal.unit)


def _act(content: Content, owner: str, act: int) -> BadValues:
    if act > len(content.acts):
        yield BadValue(f"{owner}.act", f"is {act}, and there are {len(content.acts)} acts")


def _survival(content: Content) -> BadValues:
    spec = content.survival
    yield from _arenas(content, "arena", spec.arena)
    if max(spec.beats) > len(content.pace.beats):
        yield BadValue("beats", f"has {max(spec.beats)}, and a round has only {len(content.pace.beats)}")


def challenge_faults(content: Content) -> BadValues:
    given: dict[tuple[str, str], str] = {}
    hulls = [name for name, spec in content.units.items() if spec.role.playable]
    for name, challenge in content.challenges.items():
        if bool(challenge.card) == bool(challenge.hull):
            yield BadValue(name, "needs either a `card` or a `hull` to unlock")
        if (other := given.setdefault((challenge.card, challenge.hull), name)) != name:
            yield BadValue(name, f"unlocks the same as {other}")
        yield from known(f"{name}.card", "upgrade", ["", *content.cards], challenge.card)
        yield from known(f"{name}.hull", "hull", ["", *hulls], challenge.hull)
        yield from known(f"{name}.only.enemy", "unit", content.units, *challenge.only.enemy)
        for term in StatFilter.__struct_fields__:
            if getattr(challenge.only, term) and term not in _FILTERS_OF.get(challenge.count, ()):
                yield BadValue(f"{name}.only.{term}", f"does not apply where `count` is '{challenge.count}'")
