"""Sound effects and music. The rest of the game uses only `Audio`, in `player.py`.

The rules never ask for a sound. `listener.py` reads each snapshot and decides which effects it calls for, `voices.py`
gives them mixer channels and sets their volumes, and `bank.py` holds their samples. Start with the listener to give an
event a sound. The levels and priorities are data, in assets/sound/mix.toml. See docs/sound.md.
"""
