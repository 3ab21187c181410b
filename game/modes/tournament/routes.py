"""The routes to the next round, and what each pays."""

from random import Random

from game.content.builds import family_counts
from game.content.specs import Content
from game.modes.rounds.levels import tier_rules
from game.modes.rounds.plans import draw_plans, risk_of
from game.modes.setup import Prize, RoundPlan, Route, Run


def routes_ahead(content: Content, run: Run) -> dict[str, Route]:
    """Returns the routes by name, from the safest to the riskiest. Round 1 and a boss's round have only one."""
    number, rng = run.cleared + 1, Random(f"{run.seed}/routes/{run.cleared}")
    played = [route.plan for route in run.route if route.plan.number < number]
    if number == 1:
        (plan,) = draw_plans(content, run.seed, number)
        return _by_name([Route(plan=plan)])
    spare = tier_rules(content, run.tier).twisted  # One more is drawn, to stand in for the plan that has no twist.
    plans = draw_plans(content, run.seed, number, rng.choice(content.tournament.choices) + spare, played)
    if plans[0].boss:
        return _by_name([Route(plan=plans[0], reward=content.tournament.boss_reward)])
    safest, *riskier = sorted(plans[spare:], key=lambda plan: risk_of(content, plan))
    routes: list[Route] = []
    for plan in reversed(riskier):  # The riskiest has first call on the rewards.
        routes.insert(0, _rewarded(content, run, plan, risk_of(content, plan), routes))
    # The safest pays as a plain round even when it has a twist, or a tier that adds twists would add prizes.
    return _by_name([_rewarded(content, run, safest, 0, routes), *routes])


def default_route(run: Run, routes: dict[str, Route]) -> str:
    """Names the route that the seed chooses, for a pilot with no opinion."""
    return Random(f"{run.seed}/way/{run.cleared}").choice(list(routes))


def reward_title(content: Content, route: Route) -> str:
    family = content.families[route.family].title if route.family else ""
    return content.tournament.rewards[route.reward].title.replace("{family}", family)


def pay(content: Content, run: Run, route: Route) -> None:
    """Gives every seat its pick for a cleared round, and the route's reward."""
    for entrant in run.entrants:
        entrant.prizes += (Prize(),)
    if not route.reward:
        return
    reward = content.tournament.rewards[route.reward]
    run.lives = max(run.lives, min(run.lives + reward.lives, content.difficulties[run.difficulty].lives))
    for entrant in run.entrants:
        entrant.rerolls += reward.rerolls
        if card := reward.card:
            entrant.prizes += (Prize(family=route.family, rarity=card.rarity, reason=reward_title(content, route)),)


def _rewarded(content: Content, run: Run, plan: RoundPlan, risk: int, others: list[Route]) -> Route:
    """Gives a plan a reward that suits its risk, and that none of the `others` pays, if there is such a one."""
    rng, rewards = Random(f"{plan.seed}/reward"), content.tournament.rewards
    suitable = [name for name, reward in rewards.items() if risk in reward.risks]
    taken = {other.reward for other in others}
    fresh = [name for name in suitable if name not in taken] or suitable
    (name,) = rng.choices(fresh, [rewards[name].weight for name in fresh])
    card = rewards[name].card
    return Route(plan=plan, reward=name, family=_family(content, run, others, rng) if card and card.family else "")


def _family(content: Content, run: Run, others: list[Route], rng: Random) -> str:
    """Chooses the family of a reward's cards. Some of the time it is the one that the squad holds most of."""
    free = sorted(content.families.keys() - {other.family for other in others})
    rng.shuffle(free)
    if rng.random() < content.tournament.familiar:
        held = family_counts(content, [name for entrant in run.entrants for name in entrant.cards])
        free.sort(key=lambda family: -held[family])
    return free[0] if free else ""


def _by_name(routes: list[Route]) -> dict[str, Route]:
    return {route.name: route for route in routes}
