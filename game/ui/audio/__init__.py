"""Sound: `player.Audio` is all that the rest of the game uses. See docs/sound.md."""
