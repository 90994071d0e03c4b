"""The real window beside an empty arcade window: frame time, start-up, idling and memory.

Needs a display; on a server, run it under `xvfb-run`. Each measurement is a process of its own,
so that first uses count. With `--beside FOLDER`, the peer is the game in another checkout.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FRAMES = 600
REPEATS = 3
MEASURED_SECONDS = 4  # of the real event loop, in each state


def bare_window():
    import pyglet

    pyglet.options.debug_gl = False  # as the game has it
    import arcade

    window = arcade.Window(1280, 720, antialiasing=False)
    window.on_draw = window.clear
    return window


def game_window(**changes):
    """Open the game at its title, with default settings but for `table__key=value` changes."""
    from pong.settings.store import SettingsStore
    from pong.ui.host.launch import open_window

    store = SettingsStore(Path(os.devnull))
    store.change({name.replace("__", "."): value for name, value in changes.items()}, passing=True)
    return open_window(store)


def match_window(**changes):
    """Open the game in a match between two computers."""
    window = game_window(**changes)
    window.app.screen.play(("expert", "expert"), seed=1)
    return window


def frame(window):
    window.dispatch_events()
    window.on_update(1 / 60)
    window.on_draw()
    window.flip()
    window.ctx.finish()


def time_frames(window, before_each=lambda: None):
    """Return a frame's median ms by the clock and by the processor, and its 99th percentile."""
    window.set_vsync(False)
    for _ in range(2):  # the window coming up, and the sound device, belong to start-up
        frame(window)
    times = []
    work = []
    for _ in range(FRAMES):
        start = time.perf_counter()
        worked = time.process_time()
        before_each()
        frame(window)
        times.append(1000 * (time.perf_counter() - start))
        work.append(1000 * (time.process_time() - worked))
    slow = statistics.quantiles(work, n=100)[98]
    return {"clock": statistics.median(times), "processor": statistics.median(work), "slow": slow}


def empty_frames():
    return time_frames(bare_window())


def busy_match(arena="pinball", **changes):
    """Return a window, and a function that keeps twelve balls and every power-up in play."""
    from pong import Ball, Vec2
    from pong.match.power_ups import POWER_UPS

    window = match_window(
        match__points_to_win=99, match__arena=arena, power_ups__every_seconds=1, **changes
    )
    match = window.app.screen.activity.match

    def keep_it_busy():
        if not match.balls:
            match.serve(Ball(Vec2(640, 360), Vec2(480, 90)))
        nearest_the_middle = min(match.balls, key=lambda ball: abs(ball.x - 640))
        if len(match.balls) < 12:
            match.grant("multiball", "left", nearest_the_middle)
        if match.tick % 600 < 6:
            for kind in POWER_UPS:
                match.grant(kind, "left", match.balls[0])
                match.grant(kind, "right", match.balls[-1])
        match.score = (match.score[0] % 90, match.score[1] % 90)

    return window, keep_it_busy


def busy_frames(arena="pinball"):
    window, keep_it_busy = busy_match(arena)
    times = time_frames(window, keep_it_busy)
    match = window.app.screen.activity.match
    assert match.tick >= 2 * FRAMES, "the match was paused: leave the window in focus"
    return times


def brick_frames():
    from benchmarks.scenes import SIXTY_BRICKS

    return busy_frames(SIXTY_BRICKS)


def full_ramps_frames():
    from benchmarks.more_games import full_bowl

    window = game_window()
    window.app.screen.open_ramps()
    window.app.screen.game = full_bowl()
    return time_frames(window)


def now():
    return {"clock": time.time(), "processor": time.process_time()}


def start_bare():
    frame(bare_window())
    return now()


def start_game():
    """Run the real command, and print the time at the first turn of its event loop."""
    import pyglet

    from pong.cli import main

    def first_frame(_):
        import arcade

        frame(arcade.get_window())
        print(json.dumps(now()), flush=True)
        os._exit(0)

    pyglet.clock.schedule_once(first_frame, 0)
    main([])


def processor_use():
    """Return the share of a core and the frame rate in the real event loop, with no vsync."""
    import pyglet

    window = match_window()
    draws = []
    window.set_vsync(False)
    window.push_handlers(on_draw=lambda: draws.append(None))

    def run_for(seconds):
        pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), seconds)
        window.run()

    results = {}
    states = {"playing": lambda: None, "paused": window.on_deactivate, "minimised": window.on_hide}
    for name, enter in states.items():
        enter()
        run_for(1)  # to settle
        draws.clear()
        start = time.process_time()
        run_for(MEASURED_SECONDS)
        share = (time.process_time() - start) / MEASURED_SECONDS
        results[name] = f"{share:.0%} of a core, {len(draws) / MEASURED_SECONDS:.0f} fps"
    return results


def memory():
    """Return the resident megabytes after each five simulated minutes of varied play."""
    window = game_window(match__points_to_win=3)
    app = window.app
    sizes = []

    def play(seconds):
        for _ in range(10 * seconds):
            for _ in range(5):
                window.on_update(1 / 60)
            frame(window)

    for minute in range(1, 31):
        title = app.screens[0]
        title.play(("easy", "hard"))
        play(22)
        window.on_key_press(ord("r"), 0)
        play(4)
        title.play(("hard", "easy"))
        play(22)
        for open_it in (title.open_lab, title.open_dodge, title.open_billiards, title.open_ramps):
            open_it()
            window.on_key_press(ord(" "), 0)
            play(3)
        if minute % 5 == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            sizes.append(round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1))
    return sizes


def apart(measure, checkout=None):
    """Call one of this module's functions in a process of its own, and return its result."""
    with tempfile.TemporaryDirectory() as folder:  # so that no record of the user's is touched
        command = [sys.executable, "-m", "benchmarks.frames", measure.__name__]
        environment = os.environ | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game has its bytecode
        result = subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, text=True
        )
    if result.returncode:
        sys.exit(result.stderr)
    return json.loads(result.stdout)


def start_up(measure, checkout=None):
    """Return the ms from starting a process to its first frame, by each timer."""
    started = time.time()
    ended = apart(measure, checkout)
    return {"clock": 1000 * (ended["clock"] - started), "processor": 1000 * ended["processor"]}


def report(name, ours, peer):
    """Print the middle run by each timer, as a ratio to the peer's run beside it."""
    for timer in ("clock", "processor"):
        pairs = [(our[timer], their[timer]) for our, their in zip(ours, peer, strict=True)]
        pairs.sort(key=lambda pair: pair[0] / pair[1])
        our_ms, peer_ms = pairs[len(pairs) // 2]
        print(
            f"{name}, {timer} time: {our_ms:.1f} ms, "
            f"{our_ms / peer_ms:.2f}× the peer's {peer_ms:.1f} ms",
            flush=True,
        )


def beside(checkout):
    """Compare this game's frames and start-up with those of another checkout."""
    ours, theirs = in_turns(
        REPEATS, lambda: apart(busy_frames), lambda: apart(busy_frames, checkout)
    )
    report("Busy frame", ours, theirs)
    ours, theirs = in_turns(
        3 * REPEATS, lambda: start_up(start_game), lambda: start_up(start_game, checkout)
    )
    report("First frame", ours, theirs)


def in_turns(repeats, *measures):
    """Return a list of results for each measure. They take turns, to share any busy spell."""
    results = [[] for _ in measures]
    for _ in range(repeats):
        for measure, runs in zip(measures, results, strict=True):
            runs.append(measure())
    return results


def main():
    empty, busy, bricks, ramps = in_turns(
        REPEATS,
        lambda: apart(empty_frames),
        lambda: apart(busy_frames),
        lambda: apart(brick_frames),
        lambda: apart(full_ramps_frames),
    )
    report("Busy frame", busy, empty)
    print(f"  99th percentile: {max(run['slow'] / run['processor'] for run in busy):.1f}× median")
    report("Among 60 bricks, beside pinball", bricks, busy)
    report("Ramps at its cap", ramps, empty)
    game, bare = in_turns(3 * REPEATS, lambda: start_up(start_game), lambda: start_up(start_bare))
    report("First frame", game, bare)
    print(f"Processor: {apart(processor_use)}")
    print(f"Memory, MB: {apart(memory)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--beside"]:
        beside(sys.argv[2])
    elif len(sys.argv) > 1:
        print(json.dumps(globals()[sys.argv[1]]()))
    else:
        main()
