"""The built-in AI: from what a unit sees to a Command. It reads the world and never changes it. Start with pilot.py.

Distances are in world units and angles in radians, unless a name or a comment says otherwise.
"""
