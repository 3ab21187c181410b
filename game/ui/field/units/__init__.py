"""Draws one unit. Start with `draw_unit` in `unit.py`.

A unit's `Look` is its drawing from assets/looks.toml, fitted to its hit box. Its `Skin` adds a colour and the wear of
its plates, and `hulls.py` bakes each skin into sprites. Flames, guns and marks are drawn over those in each frame, but
only for the few units that are called ornate. In a crowded fight, `crowd.py` draws all the others in one blit.
"""
