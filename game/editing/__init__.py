"""The arena editor, without its screen. `game.ui.scenes.editor` draws this, and passes on the keys and the mouse.

An arena is edited as a `Layout`: a frozen list of pieces, each a wall, a spawn, a pickup or a corner of the outline.
Every edit makes a new layout, so undo is only a list of old ones. Start with `layout.py`, and then `editor.py`.

    hand.py       what a press, a drag and a release do
    editor.py     the tool, the selection, and the commands that change it
    drags.py      snapping, the handles of a selection, and the geometry of each drag
    symmetry.py   repeats an edit on the other side of the field
    survey.py     what is wrong with the arena, and where
    trials.py     a shot or a beam, traced by the game's own rules
    document.py   undo, and saving
    drafts.py     keeps unsaved work in case the game is killed
    writing.py    changes only those parts of a file's text that were edited
"""
