"""The machine of a guest.

`guest.py` calls the host and follows the lobby. `session.py` turns the host's reports into the `Session` that screens
expect, and `remote.py` keeps the guest's own records and replay, of what `checks.py` lets through. `prediction.py` and
`picture.py` hide the delay, with the help of `tracks.py` and `shots.py`.
"""
