"""Records what the real window plays, with OpenAL's wave writer, and measures it.

It needs a display and OpenAL Soft, and takes a minute, as it plays in real time.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.frames import busy_match, match_window

RATE = 48_000  # samples a second
SECONDS = 20  # the music comes round twice
WRITER = """[general]
drivers = wave
frequency = 48000
channels = stereo
sample-type = float32
output-limiter = false
[wave]
file = {}
"""


def play(scene):
    """Play "crowd", "hits" or "music" in the real window, in real time."""
    import pyglet

    if scene == "crowd":
        window, keep_it_busy = busy_match(sound__volume=100, sound__music_volume=100)
        pyglet.clock.schedule_interval(lambda _: keep_it_busy(), 1 / 30)
    elif scene == "hits":
        window = match_window(sound__music_volume=0, power_ups__enabled=False)
    else:
        window = match_window()
        window.app.audio.play = lambda *_, **__: None
        type(window.app.screen).music = dict.fromkeys(("bass", "pulse", "tune"), 1.0)
    pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), SECONDS)
    window.run()


def record(scene):
    """Return a scene's samples, left and right, where 1 is the most that a sound card takes."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "alsoft.conf")
        recording = Path(folder, "out.wav")
        config.write_text(WRITER.format(recording))
        places = {"ALSOFT_CONF": str(config), "XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        environment = os.environ | places | {"PYGLET_AUDIO": "openal"}
        subprocess.run(
            [sys.executable, "-m", "benchmarks.sound", scene], env=environment, check=True
        )
        _header, _, chunk = recording.read_bytes().partition(b"data")
    samples = chunk[4:]  # after the chunk's length
    whole_pairs = len(samples) // 8  # of two 4-byte floats
    return np.frombuffer(samples, np.float32, count=2 * whole_pairs).reshape(-1, 2)


def levels(samples):
    """Return the level in dB of each twentieth of a second."""
    window = RATE // 20
    power = (samples[: len(samples) // window * window] ** 2).reshape(-1, 2 * window).mean(axis=1)
    return 10 * np.log10(power + 1e-12)


def is_peak(loudness, at):
    """Return whether this level is above silence, and the highest within three either way."""
    return loudness[at] > -50 and loudness[at] == loudness[at - 3 : at + 4].max()


def main():
    crowd, hits, music = map(record, ("crowd", "hits", "music"))
    print(f"12 balls and the music, at full volume: the peak is {abs(crowd).max():.2f}")
    loud = levels(hits)
    peaks = [at for at in range(3, len(loud) - 3) if is_peak(loud, at)]
    hit = np.median(loud[peaks])
    steady = music[3 * RATE : -RATE]
    print(
        f"The median of {len(peaks)} sounds in a rally is {hit - np.median(levels(steady)):.1f} dB "
        f"over the music, and {hit - levels(steady).max():.1f} dB over its loudest moment"
    )
    # A click is a sudden bend. Cutting the music at a loud sample shows what one would measure.
    bend = abs(np.diff(steady, 2, axis=0)).max()
    cut = abs(steady).max()
    print(
        f"Over {len(steady) / RATE:.0f} s of music the sharpest bend is {bend / cut:.1%} of a cut's"
    )


if __name__ == "__main__":
    if len(sys.argv) > 1:
        play(sys.argv[1])
    else:
        main()
