"""How the AI flies a duel, on either side.

A rival keeps its thick front toward the player and has one habit, which a player can bait until it stalls. A stall is
an opening, as in the rounds. `rival.py` has what all rivals share, `habits.py` a short function for each habit, and
`styles.py` the lines that they fly. `challenger.py` flies the player's seat, and has the answer to each habit.
"""
