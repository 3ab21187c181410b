"""The examples in docs/modding.md, added to a copy of the assets and played."""

import re
import shutil
from pathlib import Path

from game.content.loading import load_content
from game.files.assets import ASSETS
from game.modes.setup import Entrant, Record, Run, Seat, Setup
from game.play.match import Match
from game.sim.events import Fired
from tests.scenario import only, play

GUIDE = Path(__file__).parent.parent / "docs" / "modding.md"


def test_the_guide_s_unit_and_upgrade_work(tmp_path):
    assets = shutil.copytree(ASSETS, tmp_path / "assets", ignore=shutil.ignore_patterns("sound"))
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL):
        with (assets / name).open("a", encoding="utf-8") as file:
            file.write("\n" + text)
    content = load_content(assets)

    sides = {"blue": (Seat("fighter", "idle"),), "red": (Seat("lancer", "veteran"),)}
    events = play(Match(content, Setup(arena=content.arenas["open"], **sides)), limit=900)
    assert {fired.weapon for fired in only(Fired, events)} == {"lance"}

    entrant = Entrant(hull="fighter", pilot="spinner", upgrades=["crossfire"])
    run = Run(seed=0, difficulty="easy", entrants=[entrant], lives=1, record=Record())
    assert len(only(Fired, Match(content, Setup(mode="tournament", resume=run)).tick())) == 3
