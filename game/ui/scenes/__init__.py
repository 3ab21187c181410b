"""The screens, in rooms. A room may open the screens of the rooms below it, and never imports one above.

    title/      the first screen. A screen that opens from it is a line in `entries.py`
    tactics/    battles in turns, from the mission list to the debriefing
    setup/      before a match
    battle/     a match. A screen that comes between its rounds is a line in `routing.py`
    breaks/     what breaks in on a match: pause, kill-cam, the pick of an upgrade and results
    records/    what the player has achieved
    settings/   options, keys and gamepads
    lab/        the Hit Lab
    common/     what all of them share

To lead back up, as Retry leads from the results to a new battle, a screen is handed a function that returns the move.
"""
