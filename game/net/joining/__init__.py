"""The machine of a guest.

`guest.py` calls the host and follows the lobby. `session.py` turns the host's reports into the `Session` that screens
expect, and `playback.py` queues their ticks for the screen. `checks.py` refuses a name that the game does not have, and
`remote.py` keeps the guest's own records and replay. `prediction.py` and `picture.py` hide the delay, with the help of
`tracks.py` and `shots.py`.
"""
