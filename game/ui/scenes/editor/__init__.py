"""The arena editor's screens. What an edit does, and how it is saved, is in `game.editing`, which needs no window.

Start with `scene.py`.

    gallery.py   the arenas to open or to copy, and unsaved work
    scene.py     the editor itself
    input.py     the mouse and the keyboard
    controls.py  the buttons, and what each does
    keys.py      the keys of the tools, and the help on keys
    cells.py     how a button looks
    field.py     draws the arena, with picture.py and marks.py
    picture.py   the venue and its walls, repainted only where they change
    marks.py     what is drawn over them: handles, faults and trials
    files.py     saving and leaving, and the questions that they raise
    entry.py     typing a title or a number
    flight.py    a test fight in the arena, which Esc ends
"""
