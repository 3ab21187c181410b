"""One person's planning of one turn of Tactics.

Start with `TurnPlan`, in plan.py. It holds the orders, their history for undo, and their preview, which is the real
rules run on a copy of the battle. It knows nothing of the window.

`PlanEditor`, in editor.py, puts a plan on screen. It passes keys and sticks to keys.py and the mouse to mouse.py, and
it draws with overlay.py (on the field) and panel.py (round the field). controls.py says which key does what.
"""
