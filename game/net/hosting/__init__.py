"""The machine that runs the match.

`host.py` lets guests in and keeps the lobby. `session.py` plays a match with them, and `reports.py` tells them of it.
`members.py` holds what is known of each, `inputs.py` evens out their controls, and `serving.py` hosts with no window.
"""
