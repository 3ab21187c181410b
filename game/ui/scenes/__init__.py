"""The screens. Each is a `Scene` (ui/navigation.py), and most are a `MenuScene` (`common/menu.py`).

To add a screen, subclass `MenuScene`, set its `heading`, and pass its items to `show`. `settings/options.py` is a short
example. To open it from the title screen, write a function that makes it in `title/entries.py`, and list that in
PAGES. To open it from any other, give that one a `Button` whose action returns `Open(YourScene(...))`.

A screen may import only those that come after it in this list, and those from `planning/` to `replays/` may not import
each other. Add a new screen here, and to the same list in pyproject.toml, which `lint-imports` checks.

    title/         the first screen
    lobby/         hosting, joining and the lobby of a game on the network
    editor/        the arena editor
    tactics/       the missions and the set-up of battles in turns
    setup/         the choices before a match
    battle/        a match, in real time or in turns
    pick/          the choice of a card or a route between rounds
    breaks/        what interrupts a match: pause, bracket, scouting, shows and results
    planning/      giving orders for a turn of Tactics
    collection.py  the cards, enemies and challenges
    records.py     past runs and best scores, with two pages in rival_records.py
    settings/      options, keys, gamepads and mods
    lab/           the Hit Lab
    replays/       the list of replays, and their viewer
    common/        what all of them share

A screen that must lead back up the list, as Retry leads from the results to a new battle, is handed a function that
returns the move.
"""
