"""The synthesiser, which makes every sound file from numbers. The game only plays the files, so this is not shipped."""
