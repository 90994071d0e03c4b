from hypothesis import given
from hypothesis import strategies as st

from pong.settings.presets import PRESETS
from pong.settings.store import SettingsStore
from pong.study.tunings import Tunings


def start():
    store = SettingsStore()
    return store, Tunings(store)


def change(store, tunings, changes):
    store.change(changes, passing=True)
    tunings.notice()
    tunings.end_undo_group()


def pair(store, tunings):
    """Return the settings of tuning A and of tuning B."""
    other = tunings.other or store.current
    if tunings.letter == "A":
        return store.current, other
    return other, store.current


@given(st.lists(st.sampled_from(["flip", None, *PRESETS]) | st.integers(0, 178), max_size=10))
def test_undo_leads_back_to_the_start_and_redo_to_the_end(actions):
    store, tunings = start()
    first = store.current
    for action in actions:
        if action == "flip":
            tunings.flip()
        elif isinstance(action, int):
            change(store, tunings, {"deflection.cone_degrees": action})
        else:
            tunings.use_preset(action)
            tunings.end_undo_group()
    last = pair(store, tunings)
    while tunings.undo():
        pass
    assert store.current == first
    while tunings.redo():
        pass
    assert pair(store, tunings) == last


def test_a_new_change_ends_what_could_be_redone():
    store, tunings = start()
    change(store, tunings, {"deflection.cone_degrees": 20})
    tunings.undo()
    change(store, tunings, {"deflection.max_scale": 5})
    assert not tunings.redo()


def test_a_flip_takes_a_presets_paddle_with_it_but_not_the_arena_or_the_volume():
    store, tunings = start()
    tunings.flip()
    tunings.use_preset("gentle")
    change(store, tunings, {"match.arena": "gates", "sound.volume": 5})
    tunings.flip()
    assert store.unsaved == {"match.arena": "gates", "sound.volume": 5}
    tunings.flip()
    assert (store.current.paddle.length, store.preset) == (180, "gentle")
