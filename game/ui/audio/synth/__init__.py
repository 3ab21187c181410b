"""Makes every file under assets/sound/ from numbers. The game only plays those files, and never imports this."""
