"""The program around the scenes: its window, its frame loop and its launch."""
