"""Makes every sound and the music in assets/. All of it keeps to C major pentatonic."""

import math
import struct
import wave
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "assets"
SOUND_RATE = 22_050  # samples a second
MUSIC_RATE = 12_000  # the music has no high notes, and must stay small
SEMITONES = {"C": 0, "D": 2, "E": 4, "G": 7, "A": 9}  # above C
RISE_SECONDS = 0.003  # a note that began at once would click
LOUDEST_SAMPLE = 32_767  # in 16 bits
REST = "."
# A sound is notes, the seconds from one to the next, how long each rings, and its peak.
SOUNDS = {
    "hit": ("C5", 0, 0.28, 0.45),
    "smash": ("C3+C4+C5+G5", 0, 0.4, 0.48),
    "wall": ("G3", 0, 0.09, 0.24),
    "bumper": ("D4 G4", 0.025, 0.1, 0.28),
    "shatter": ("A6 E6 G6 D6", 0.02, 0.09, 0.26),
    "ball": ("E6", 0, 0.05, 0.24),
    "point": ("G4 E4 C3+C4", 0.08, 0.35, 0.4),
    "zone": ("G4 C5 E5 C3+G5", 0.06, 0.45, 0.45),
    "match_point": (". . . A3+A4 . A3+A4 D4+D5", 0.11, 0.4, 0.36),
    "win": ("C5 E5 G5", 0.11, 0.45, 0.34),
    "win_2": ("G4 C5 E5 G5 . E5 C5+G5", 0.11, 0.55, 0.38),
    "win_3": ("C4+G4 C5 E5 G5 . A4+A5 . G5 C4+E5+C6", 0.11, 0.7, 0.42),
    "win_4": (
        "C4+C5 . G4 C5 E4+E5 . C5 E5 G4+G5 . A3+A5 . G5 A5 C3+G4+E5+C6 . . . C3+C4+G5+E6",
        0.13,
        1.0,
        0.46,
    ),
    "tick": ("E5", 0, 0.04, 0.14),
    "select": ("A5", 0, 0.09, 0.16),
    "ring": ("C5 C6", 0.04, 0.3, 0.36),
    "bull": ("C5 C6 C5+C6 C6", 0.045, 0.4, 0.42),
    "pocket": ("A3 C3", 0.05, 0.16, 0.38),
    "multiball": ("E5 G5 C6", 0.06, 0.16, 0.28),
    "heavy_ball": ("G3 C3", 0.08, 0.35, 0.42),
    "long_paddle": ("E4 A4 E5", 0.06, 0.2, 0.28),
    "short_paddle": ("E5 A4 E4", 0.06, 0.18, 0.28),
    "wide_cone": ("C5 A4+D5 G4+G5", 0.07, 0.2, 0.28),
    "power_shot": ("A3 A4 E5 A5", 0.035, 0.2, 0.28),
}
# Eight bars at 120 beats a minute, in half beats; a dot is a rest. Then the ring, and the peak.
HALF_BEAT = 0.25
MUSIC = {
    "menu": (
        "C3+E4 . G4 . C5 . . D5  . . G4 . E4 . . .  A2+E4 . A4 . C5 . . E5  . . D5 . C5 . . . "
        "D3+A4 . D4 . A4 . . C5  . . D5 . A4 . . .  G2+D4 . G4 . D5 . . E5  . . D5 . G4 . . .",
        1.6,
        0.11,
    ),
    "bass": (
        "C3 . . C3 . . G2 .  C3 . . C3 . . E3 .  A2 . . A2 . . E3 .  A2 . . A2 . . C3 . "
        "D3 . . D3 . . A2 .  D3 . . D3 . . E3 .  G2 . . G2 . . D3 .  G2 . . G2 . A2 G2 .",
        0.6,
        0.075,
    ),
    "pulse": (
        "C4 G4 E4 G4 " * 4 + "A3 E4 C4 E4 " * 4 + "D4 A4 E4 A4 " * 4 + "G3 D4 G4 D4 " * 4,
        0.2,
        0.04,
    ),
    "tune": (
        "G5 . . E5 . . G5 A5  G5 . . . . . . .  E5 . . C5 . . E5 G5  E5 . . . . . . . "
        "D5 . . E5 . . A5 G5  A5 . . . C6 . A5 .  G5 . . . D5 . E5 .  D5 . . . . . . .",
        0.9,
        0.045,
    ),
}


def hertz(note):
    """Return the frequency of a note such as "A4", which is 440 Hz."""
    letter, octave = note
    octaves_above_a4 = int(octave) - 4 + (SEMITONES[letter] - SEMITONES["A"]) / 12
    return 440 * 2**octaves_above_a4


def pluck(frequency, seconds, rate):
    """Yield the samples of one note. As on a small marimba, its overtones die away first."""
    count = round(seconds * rate)
    highest = rate / 2.2  # a little under the highest frequency that this rate can hold
    for index in range(count):
        remaining = 1 - index / count
        phase = math.tau * frequency * index / rate
        shares = {2: 0.35 * remaining, 3: 0.2 * remaining**3, 4: 0.12 * remaining**6}
        overtones = sum(
            share * math.sin(multiple * phase)
            for multiple, share in shares.items()
            if multiple * frequency < highest
        )
        rise = min(1, index / (RISE_SECONDS * rate))
        yield (math.sin(phase) + overtones) * rise * remaining**3


def render(notes, gap, ring, rate, *, loops=False):
    """Return the samples of a row of chords, `gap` seconds apart, that each ring for `ring`.

    In a loop, what rings on past the end sounds at the start, so that the join can't click.
    """
    chords = notes.split()
    tail = 0 if loops else ring
    length = round((len(chords) * gap + tail) * rate)
    samples = [0.0] * length
    for place, chord in enumerate(chords):
        if chord == REST:
            continue
        start = round(place * gap * rate)
        for note in chord.split("+"):
            for index, sample in enumerate(pluck(hertz(note), ring, rate), start):
                samples[index % length] += sample
    return samples


def write(path, samples, peak, rate):
    """Write a mono WAV file, scaled so that its loudest sample is `peak` of full volume."""
    gain = LOUDEST_SAMPLE * peak / max(map(abs, samples))
    scaled = [round(gain * sample) for sample in samples]
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(struct.pack(f"<{len(scaled)}h", *scaled))


def main():
    for name, (notes, gap, ring, peak) in SOUNDS.items():
        samples = render(notes, gap, ring, SOUND_RATE)
        write(ASSETS / "sounds" / f"{name}.wav", samples, peak, SOUND_RATE)
    for name, (notes, ring, peak) in MUSIC.items():
        samples = render(notes, HALF_BEAT, ring, MUSIC_RATE, loops=True)
        write(ASSETS / "music" / f"{name}.wav", samples, peak, MUSIC_RATE)


if __name__ == "__main__":
    main()
