"""How soon the title shows, and how much CPU a game at rest takes: python -m tests.benchmarks.launch

Each measure starts the real game in a new process and a real window, so it needs a screen (`xvfb-run` will do).
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

LAUNCHES = 9
SETTLE, WATCH = 3, 5  # Seconds.
EVENTS = {"paused": "WINDOWFOCUSLOST", "minimised": "WINDOWMINIMIZED"}


def run(state):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.benchmarks.launch", state, folder]
        game = subprocess.run(command, capture_output=True, text=True)
    if game.returncode or not game.stdout.strip():
        sys.exit(f"The game did not start, so nothing was measured (with no screen, try `xvfb-run`):\n{game.stderr}")
    return float(game.stdout.split()[-1])


def finish(figure):
    print(figure, flush=True)
    os._exit(0)


def play(state, folder):
    import threading

    from game.cli import main
    from game.ui.app.window import Window

    def watch():
        import pygame

        time.sleep(SETTLE)
        pygame.event.post(pygame.Event(getattr(pygame, EVENTS[state])))
        time.sleep(SETTLE)
        before = time.process_time()
        time.sleep(WATCH)
        finish((time.process_time() - before) / WATCH)

    if state == "title":
        present = Window.present
        Window.present = lambda window: (present(window), finish(time.time()))
    else:
        threading.Thread(target=watch, daemon=True).start()
    sys.exit(main(["--data-dir", folder, *([] if state == "title" else ["--mode", "survival"])]))


def main():
    waits = []
    for _ in range(LAUNCHES):
        started = time.time()
        waits.append(run("title") - started)
    print(f"title shown: median {statistics.median(waits):.2f} s, slowest of {LAUNCHES} {max(waits):.2f} s")
    for state in EVENTS:
        print(f"{state}: {run(state):.1%} of a core")


if __name__ == "__main__":
    play(*sys.argv[1:]) if sys.argv[1:] else main()
