"""The screens that interrupt or end a battle: the pause menu, the kill-cam, the last turn again, and the results.

The battle hands them a `BattleContext` (context.py), which is the place to start. The same pause menu and the same
results serve every mode. The screens that answer a pick are in ../pick, and in a Tournament the bracket
(bracket.py) and the scouting of a rival (scouting.py) come up before some of them.
"""
