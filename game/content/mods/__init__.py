"""What only a mod needs on its way into `game.content.tables`.

`archive` unpacks a zip, and `folder` finds the mod's files in it or in a folder. Start with `folder`. `merging` lays
each table over the one below, `references` knows which of its values are names, and `older_mods` keeps the meaning of
a mod for an earlier release. `sounds` decodes a mod's sounds, which are no part of the tables.
"""
