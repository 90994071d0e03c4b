import wave

import numpy as np
import pytest

from pong.storage.files import ASSETS
from pong.ui.kit.audio import LAYERS, Audio, pitch_of


class Speakers(list):
    def play(self, name, volume, pan, pitch):
        self.append((volume, pan))

    def set_music(self, volumes):
        self.music = volumes


def samples_of(path):
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768


def test_the_layers_are_equally_long_and_loop_with_no_click():
    loops = [samples_of(ASSETS / "music" / f"{layer}.wav") for layer in LAYERS]
    assert len(set(map(len, loops))) == 1
    for loop in loops:
        seam = np.diff([*loop[-2:], *loop[:2]], 2)
        assert abs(seam).max() <= abs(np.diff(loop, 2)).max()


def test_every_hit_is_a_note_of_the_pentatonic_scale_and_higher_up_the_paddle():
    notes = [12 * np.log2(pitch_of(step / 20)) for step in range(-20, 21)]
    assert notes == sorted(notes)
    assert {round(note, 6) % 12 for note in notes} == {0, 2, 4, 7, 9}


def test_a_crowd_of_sounds_cannot_clip_and_each_comes_from_its_place():
    audio = Audio(heard := Speakers())
    for number in range(12):
        audio.play(f"sound {number}", x=1280 * (number % 2))
    loudest = max(abs(samples_of(path)).max() for path in (ASSETS / "sounds").glob("*.wav"))
    assert loudest * sum(volume for volume, _ in heard) < 1
    assert heard[0][1] == -heard[1][1] < 0


@pytest.mark.parametrize(("setting", "volume"), [(0, 0), (50, 0.25)])
def test_the_music_has_its_own_volume(setting, volume):
    audio = Audio(heard := Speakers())
    heard.set_music([0, 0, 0, 0])
    audio.settings = audio.settings.model_copy(update={"volume": 100, "music_volume": setting})
    audio.update(5, {"bass": 1})
    assert heard.music == [0, volume, 0, 0]
