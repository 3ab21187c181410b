"""Sound effects and music. The rest of the game uses only `Audio`, in `player.py`.

The rules never ask for a sound. `listener.py` and `crowd.py` read each snapshot and decide which effects it calls for,
`voices.py` gives them mixer channels and sets their volumes, and `bank.py` holds their samples. Start with the listener
to give an event a sound. The levels and priorities are data, in assets/sound/mix.toml.

In the same way, `conductor.py` decides which of the `pieces.py` a snapshot calls for and with how many layers,
`music.py` mixes those in time, and `tape.py` carries the mix to the device. `decoding.py` has the thread that reads
the files of both ahead of need. See docs/sound.md.
"""
