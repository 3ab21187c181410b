import ast
from pathlib import Path

import game
from game.modes.catalog import MODES


def test_the_menus_the_command_line_and_the_loop_name_no_mode():
    package = Path(game.__file__).parent
    named = [
        f"{file.relative_to(package)}:{node.lineno} {node.value}"
        for layer in ("ui", "cli", "play")
        for file in (package / layer).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in MODES
    ]
    assert named == []
