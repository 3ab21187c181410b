"""What the game is made of, as frozen data: units, weapons, cards, arenas, rounds and missions.

The numbers live in the TOML files of `assets/`. This package reads them into one `Content`, which every match is given.
A mod is a folder with the same layout, laid over the shipped files, so both take the same four steps:

- `tables` reads each file and merges it with the layer below, remembering which file set what.
- `specs` gives each table a type, with a range for every number.
- `checks` tests what types cannot, such as that a unit's weapon exists.
- `wording` fills the numbers into the texts of cards.

`mods` holds what only a mod needs on the way. Start with `loading`, which runs these steps.
Content that has passed them needs no checks in the rules, and `cache` keeps the shipped content for the next launch.
"""
