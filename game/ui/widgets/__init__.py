"""The parts that screens are made of.

A screen makes some items (`items.py`), places them with `row` or `column`, and hands them to a `Menu` (`menu.py`),
which moves the focus for keys, gamepad and mouse alike. Start with those two files. The others draw pictures that
several screens share.
"""
