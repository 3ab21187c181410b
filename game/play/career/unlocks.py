"""What a profile has opened, and what it has still to find. A challenge is won once its reward is unlocked."""

from msgspec.structs import replace

from game.content.loading import load_content
from game.content.sent import kinds_sent
from game.content.specs import Content, UnitSpec
from game.content.specs.challenges import ChallengeSpec
from game.modes.catalog import MODES
from game.modes.setup import Setup
from game.storage.profile import Profile


def is_won(challenge: ChallengeSpec, profile: Profile) -> bool:
    return challenge.hull in profile.unlocked or challenge.card in profile.unlocked_cards


def open_challenges(content: Content, profile: Profile) -> list[ChallengeSpec]:
    return [challenge for challenge in content.challenges.values() if not is_won(challenge, profile)]


def reached(challenge: ChallengeSpec, profile: Profile) -> int:
    """Returns how far the player has come toward a challenge's goal."""
    if is_won(challenge, profile):
        return challenge.goal
    # Two copies of the game can reach a total together. The next gain in either then wins it.
    return min(profile.challenges.get(challenge.name, 0), challenge.goal - 1)


def nearest_challenges(content: Content, profile: Profile) -> list[ChallengeSpec]:
    """Lists the open challenges, starting with the closest to being won."""
    return sorted(open_challenges(content, profile), key=lambda each: -reached(each, profile) / each.goal)


def locked_hulls(content: Content, profile: Profile) -> dict[str, ChallengeSpec]:
    """Returns the challenge that unlocks each locked hull, by the hull's name."""
    return {challenge.hull: challenge for challenge in open_challenges(content, profile) if challenge.hull}


def locked_cards(content: Content, profile: Profile) -> dict[str, ChallengeSpec]:
    return {challenge.card: challenge for challenge in open_challenges(content, profile) if challenge.card}


def top_tier(content: Content, profile: Profile, *hulls: str) -> int:
    """Returns the highest tier that is open. With two players, a tier is open if it is for either hull."""
    won = max((profile.tiers_won.get(hull, 0) for hull in hulls), default=0)
    return min(won, len(content.tournament.tiers))


def with_locks(setup: Setup, content: Content, profile: Profile) -> Setup:
    """Keeps locked cards out of a match. Practice, a daily run and a match with no people have every card."""
    if setup.practice or setup.day or not setup.players or not MODES[setup.mode].scored:
        return setup
    return replace(setup, locked=frozenset(locked_cards(content, profile)))


def with_mods_seen(content: Content, profile: Profile) -> Profile:
    """Counts all that mods add as found, because a modded run can find nothing."""
    if not content.mods:
        return profile
    shipped = load_content()
    cards = content.cards.keys() - shipped.cards.keys()
    units = content.units.keys() - shipped.units.keys() | kinds_sent(content) - kinds_sent(shipped)
    seen = replace(profile, seen_cards=[*profile.seen_cards, *cards], seen_units=[*profile.seen_units, *units])
    return replace(seen, rivals_met=[*profile.rivals_met, *sorted(content.rivals.keys() - shipped.rivals.keys())])


def enemies(content: Content, profile: Profile) -> list[UnitSpec]:
    """Lists the enemies that can be met or have been, with the bosses last. Parts and mines have no blurb."""
    listed = {*kinds_sent(content), *profile.seen_units}
    specs = [spec for spec in content.units.values() if spec.name in listed and spec.blurb and not spec.role.playable]
    return sorted(specs, key=lambda spec: (spec.role.boss, spec.boss_fight.act))
