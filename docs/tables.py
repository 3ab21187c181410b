"""Writes the manual's tables of hulls, enemies and the like from `assets/`: python -m docs.tables

A page marks a table's place with the lines `<!-- table: NAME -->` and `<!-- end -->`, where NAME is a key of `tables`.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from game.content.loading import load_content
from game.content.sent import kinds_sent
from game.content.specs import Content

PLACE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (headings, *rows)]
    return "".join([lines[0], "|---" * len(headings) + "|\n", *lines[1:]])


def capstones(content: Content, family: str) -> str:
    """Lists a family's capstones, each with the cards that open it."""
    return "; ".join(
        f"{card.title} ({', '.join(content.cards[name].title for name in card.needs)})"
        for card in content.cards.values()
        if card.needs and card.family == family
    )


def tables(content: Content) -> dict[str, str]:
    units = [unit for unit in content.units.values() if unit.blurb]  # Parts and mines have no blurb.
    sent = kinds_sent(content)
    enemies = [unit for unit in units if unit.name in sent and not (unit.role.playable or unit.role.boss)]
    bosses = sorted((unit for unit in units if unit.role.boss), key=lambda unit: unit.boss_fight.act)
    rewards = content.tournament.rewards.values()
    return {
        "hulls": table(("Hull", "How it fights"), ((unit.title, unit.blurb) for unit in units if unit.role.playable)),
        "fodder": table(("Fodder", "How to beat it"), ((unit.title, unit.blurb) for unit in enemies if unit.fodder)),
        "enemies": table(("Enemy", "How to beat it"), ((e.title, e.blurb) for e in enemies if not e.fodder)),
        "elites": table(("Elite", "Trick"), ((elite.title, elite.blurb) for elite in content.elites.values())),
        "bosses": table(("Boss", "Act", "What it is"), ((b.title, b.boss_fight.act, b.blurb) for b in bosses)),
        "rivals": table(
            ("Rival", "Likes", "Its habit, and the answer"),
            ((r.title, content.families[r.family].title, r.scouting) for r in content.rivals.values()),
        ),
        "twists": table(("Twist", "Risk", "Hint"), ((t.title, t.risk, t.hint) for t in content.twists.values())),
        "rewards": table(("Reward", "Gives"), ((r.title.format(family="One"), r.blurb) for r in rewards)),
        "tiers": table(("Tier", "Rule"), enumerate((tier.rule for tier in content.tournament.tiers), 1)),
        "families": table(
            ("Family", "Idea", "Capstones, and the cards that open them"),
            ((family.title, family.blurb, capstones(content, name)) for name, family in content.families.items()),
        ),
        "bonuses": table(
            ("Bonus", "Adds"), ((name, f"{share:.0%}") for name, share in content.rules.score.bonuses.items())
        ),
    }


def with_current_tables(text: str) -> str:
    current = tables(load_content())
    return PLACE.sub(lambda place: f"{place[1]}\n{current[place[2]]}\n{place[3]}", text)


def main() -> None:
    for page in Path(__file__).parent.glob("*.md"):
        old = page.read_text(encoding="utf-8")
        if (new := with_current_tables(old)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {page.name}")


if __name__ == "__main__":
    main()
