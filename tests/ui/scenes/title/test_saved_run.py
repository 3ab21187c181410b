import pytest

from tests.storage import sampled

RUN_TEXT = (sampled.FOLDER / "run.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"pierce"', '"warp"', "upgrade 'warp'"),
        ('"fighter"', '"saucer"', "hull 'saucer'"),
        ('"normal"', '"brutal"', "difficulty 'brutal'"),
        ('"cleared": 2', '"cleared": 99999', "past the last round"),
        ('"version": 1', '"version": 99', "newer release"),
    ],
)
def test_a_run_that_cannot_be_continued_says_why_and_can_be_put_aside(launch, tmp_path, old, new, cause):
    text = RUN_TEXT.replace(old, new)
    folder = sampled.copy_to(tmp_path / "data")
    (folder / "run.json").write_text(text, "utf-8")
    game = launch()
    game.choose("Continue")
    assert cause in game.scene._text
    assert "choose from" not in game.scene._text
    game.choose("Leave it")
    assert (folder / "run.json").exists()
    game.choose("Continue", "Put it aside")
    assert "Continue" not in [item.label for item in game.scene.menu.items]
    assert [(path.name, path.read_text("utf-8")) for path in folder.glob("run*")] == [("run.aside-1.json", text)]
