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


def bare_window():
    import pyglet

    pyglet.options.debug_gl = False  # as the game has it
    import arcade

    window = arcade.Window(1280, 720, antialiasing=False)
    window.on_draw = window.clear
    return window


def game_window(screen=None, **changes):
    from pong.settings.store import SettingsStore
    from pong.ui.host.launch import open_window

    store = SettingsStore(Path(os.devnull))
    store.change({name.replace("__", "."): value for name, value in changes.items()}, passing=True)
    window = open_window(store)
    if screen == "play":
        window.app.screen.play(("expert", "expert"), seed=1)
    elif screen:
        window.app.screen.open(screen)
    return window


def frame(window):
    window.dispatch_events()
    window.on_update(1 / 60)
    window.on_draw()
    window.flip()
    window.ctx.finish()


def time_frames(window, before_each=lambda: None):
    window.set_vsync(False)
    for _ in range(2):  # the window coming up, and the sound device, belong to start-up
        frame(window)
    times, work = [], []
    for _ in range(FRAMES):
        start, worked = time.perf_counter(), time.process_time()
        before_each()
        frame(window)
        times.append(1000 * (time.perf_counter() - start))
        work.append(1000 * (time.process_time() - worked))
    slow = statistics.quantiles(work, n=100)[98]
    return {"clock": statistics.median(times), "processor": statistics.median(work), "slow": slow}


def empty_frames():
    return time_frames(bare_window())


def busy_match(arena="pinball", **changes):
    """A window, and what keeps twelve balls and every power-up in play there."""
    from pong import Ball, Vec2
    from pong.match.power_ups import POWER_UPS

    window = game_window(
        "play", match__points_to_win=99, match__arena=arena, power_ups__every_seconds=1, **changes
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
    times, match = time_frames(window, keep_it_busy), window.app.screen.activity.match
    assert match.tick >= 2 * FRAMES, "the match was paused: leave the window in focus"
    return times


def brick_frames():
    from benchmarks.scenes import SIXTY_BRICKS

    return busy_frames(SIXTY_BRICKS)


def full_ramps_frames():
    from benchmarks.more_games import full_bowl

    window = game_window("ramps")
    window.app.screen.game = full_bowl()
    return time_frames(window)


def now():
    return {"clock": time.time(), "processor": time.process_time()}


def start_bare():
    frame(bare_window())
    return now()


def start_game():
    """The real command, ended at the first turn of its event loop."""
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
    """Share of one core, and frames a second, in the real event loop with no vsync."""
    import pyglet

    window, results, frames = game_window("play"), {}, [0]
    window.set_vsync(False)
    window.push_handlers(on_draw=lambda: frames.__setitem__(0, frames[0] + 1))
    states = {"playing": lambda: None, "paused": window.on_deactivate, "minimised": window.on_hide}
    for name, enter in states.items():
        enter()
        for seconds in (1, 4):  # settle, then measure
            frames[0], start = 0, time.process_time()
            pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), seconds)
            window.run()
        results[name] = (
            f"{(time.process_time() - start) / 4:.0%} of a core, {frames[0] / 4:.0f} fps"
        )
    return results


def memory():
    """Resident megabytes every five simulated minutes of matches, replays and other screens."""
    window = game_window(match__points_to_win=3)
    app, sizes = window.app, []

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
        for name in ("lab", "dodge", "billiards", "ramps"):
            title.open(name)
            window.on_key_press(ord(" "), 0)
            play(3)
        if minute % 5 == 0:
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            sizes.append(round(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 1))
    return sizes


def apart(measure, checkout=None):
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
    started, ended = time.time(), apart(measure, checkout)
    return {"clock": 1000 * (ended["clock"] - started), "processor": 1000 * ended["processor"]}


def report(name, ours, peer):
    """The middle run by each timer, as a ratio to the peer's run beside it."""
    for timer in ("clock", "processor"):
        pairs = [(a[timer], b[timer]) for a, b in zip(ours, peer, strict=True)]
        a, b = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
        print(f"{name}, {timer} time: {a:.1f} ms, {a / b:.2f}× the peer's {b:.1f} ms", flush=True)


def beside(checkout):
    frames = [(apart(busy_frames), apart(busy_frames, checkout)) for _ in range(REPEATS)]
    report("Busy frame", *zip(*frames, strict=True))
    starts = [(start_up(start_game), start_up(start_game, checkout)) for _ in range(3 * REPEATS)]
    report("First frame", *zip(*starts, strict=True))


def main():
    scenes = (empty_frames, busy_frames, brick_frames, full_ramps_frames)
    empty, busy, bricks, ramps = zip(*([*map(apart, scenes)] for _ in range(REPEATS)), strict=True)
    report("Busy frame", busy, empty)
    print(f"  99th percentile: {max(run['slow'] / run['processor'] for run in busy):.1f}× median")
    report("Among 60 bricks, beside pinball", bricks, busy)
    report("Ramps at its cap", ramps, empty)
    starts = [(start_up(start_game), start_up(start_bare)) for _ in range(3 * REPEATS)]
    report("First frame", *zip(*starts, strict=True))
    print(f"Processor: {apart(processor_use)}")
    print(f"Memory, MB: {apart(memory)}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--beside"]:
        beside(sys.argv[2])
    elif len(sys.argv) > 1:
        print(json.dumps(globals()[sys.argv[1]]()))
    else:
        main()
