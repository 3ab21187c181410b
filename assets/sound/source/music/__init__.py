"""The music, as scores that the synthesiser performs. Start with `notation.py`, and then read any piece.

Each piece has a key of its own. All of those keys hold the notes D, F, G, A and C, on which the effects that reward a
player are built, so the effects fit whatever is playing.
"""
