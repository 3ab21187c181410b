"""The kill-cam, which replays a fatal hit close up and draws its geometry, so the player learns what went wrong.

It needs only the last few seconds of snapshots. `footage.py` cuts them and aims the camera, `projector.py` plays them
on a stage of its own, and `diagram.py` and `captions.py` explain the hit. Start with `playback.py`, which times it all.
"""
