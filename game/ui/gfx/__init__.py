"""Tools for drawing glowing lines and text in software. Of the game, they know only its colours.

Start with `pen.py`: a `Pen` draws shapes through a scale and an offset, so no other code deals in pixels. The `Canvas`
is the pen for the whole window, which is always 1600 x 900 units.

There is no GPU to blur a frame, so anything that glows is baked: drawn once into a sprite, glow included, and kept in a
cache (`sprites.py`). Most sprites are premultiplied, which means that their colours are already multiplied by their
alpha. One blit can then both cover what is below a shape and add light around it.
"""
