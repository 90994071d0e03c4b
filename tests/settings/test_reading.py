from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from pong import Settings, load_settings
from pong.settings.faults import SettingsError
from pong.settings.presets import PRESETS, with_preset
from pong.settings.reading import parse
from pong.settings.schema import SCHEMA
from pong.settings.values import differences
from pong.settings.writing import as_file

PLAIN = '[deflection]\nmodel = "vector"\ncone_degrees = 100\nmax_scale = 2.5\n'


def load(content):
    Path("mine.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings("mine.toml")


def refusal(content):
    with pytest.raises(ValueError, match=r"^mine\.toml: ") as caught:
        load(content)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff# from Notepad\r\n" + PLAIN.replace("\n", "\r\n").strip(),
        PLAIN.upper(),
        "# from an old Mac\r" + PLAIN.replace("\n", "\r"),
        "deflection = {\n  cone_degrees = 100,  # wide\n  # fast\n  max_scale = 2.5,\n}",
        '[deflection]\ncone_degrees = "100"  # réglage\nmax_scale = " 2.5 "\n',
        "deflection.cone_degrees = 1e2\nDeflection.max_scale = 2.50\n",
    ],
    ids=["plain", "notepad", "capitals", "CR", "TOML 1.1", "quoted numbers", "dotted keys"],
)
def test_files_as_people_save_them_give_the_same_settings(text):
    assert differences(Settings(), load(text)) == {
        "deflection.cone_degrees": 100,
        "deflection.max_scale": 2.5,
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[deflection]\ncone_degrees = 200",
            "deflection.cone_degrees is 200, and must be from 0 to 178",
        ),
        ("[deflection]\nmin_scale = 0.5", "deflection.min_scale is 0.5, and must be at least 1"),
        ("[deflection]\nmax_scale = true", "deflection.max_scale is true, and must be a number"),
        ('[deflection]\nmax_scale = "2,5"', 'is "2,5", and must be a number from 1 to 10'),
        (
            "[deflection]\nmin_scale = 3\nmax_scale = 2",
            "min_scale (3) is above deflection.max_scale (2)",
        ),
        (
            "[deflection]\ncone_degres = 100",
            "unknown key deflection.cone_degres; did you mean cone_degrees?",
        ),
        ("[deflection]\ncone = 100", "did you mean cone_degrees?"),
        ("cone = 100", "did you mean cone_degrees under [deflection]?"),
        ("cone_degrees = 100", "did you mean cone_degrees under [deflection]?"),
        ("[deflexion]\ncone_degrees = 100", "unknown table [deflexion]; did you mean deflection?"),
        ("[deflection]\nmodel = vector", "straight quotes"),
        ("[ball]\nspeed = 600", "did you mean base_speed under [deflection]?"),
        ("[ball]\nradius =\xa05", "no-break space"),
        ("deflection = 3", "deflection must be a table"),
        ("#\n[deflection]\nmax_scale = 2,5", "line 3 is not valid TOML"),
        ("[ball]\nradius = 5\nradius = 6\n[match]\n", "line 3 is not valid TOML"),
        ("[ball]\nradius = 5\nRADIUS = 6", "ball.radius is given twice"),
        ("[match]\npoints_to_win = 2.5", "must be a whole number from 1 to 99"),
        ('[power_ups]\nkinds = ["multibal"]', "did you mean multiball?"),
        ('[controls]\nleft_up = "S"', 'controls.left_up and controls.left_down are both "s"'),
        ('[controls]\npause = "Escape"', "must be another key"),
        ("[paddle]\nlength = 400\n[accessibility]\nleft_paddle = 200", "leaves no gap"),
        ("[paddle]\nspeed = 100\n[deflection]\nbase_speed = 2000", "too slow"),
        (PLAIN.encode("utf-16"), "not UTF-8"),
        ("#" * 65_537, "over 64 KiB"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_refusal_names_the_cause(text, expected):
    assert expected in refusal(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[ball]\nradius = 0x" + "f" * 5000, "ball.radius"),
        ("[ball]\nradius = " + "9" * 5000, "radius = 999"),
        ("[match]\npoints_to_win = 0x" + "f" * 5000, "match.points_to_win"),
        ("[controls]\npause = 0x" + "f" * 5000, "controls.pause"),
        ("[billiards]\nrack = [0x" + "f" * 5000 + "]", "billiards.rack"),
        ("[ball]\nradius = " + "[" * 900 + "]" * 900, "nested too deeply"),
        ("[ball]\nradius" + ".a" * 990 + " = 1", "ball.radius"),
        ("a" + ".a" * 30_000 + " = 1", "over 1000 keys and values"),
        ("".join(f"k{n} = 1\n" for n in range(2000)), "over 1000 keys and values"),
        ("".join(f"k{n} = 1\n" for n in range(900)), "900 faults, of which the first 8"),
        ("[power_ups]\nkinds = [" + '"x",' * 900 + "]", 'kinds has "x"'),
        ("k" * 60_000 + " = 1", "unknown key kkk"),
        ("k" * 60_000, "line 1 is not valid TOML"),
        ('"' + "\\n\\u001b" * 500 + '" = 1', "unknown key \\n\\x1b"),
        ('[match]\narena = "' + "x\\n" * 9000 + '"', "match.arena"),
    ],
    ids=lambda value: value[:30],
)
def test_whatever_a_file_holds_the_message_is_a_few_lines(text, expected):
    message = refusal(text)
    assert expected in message
    assert len(message.splitlines()) <= 9
    assert all(len(line) < 300 and line.isprintable() for line in message.splitlines())


@given(
    st.sampled_from(list(SCHEMA)),
    st.recursive(
        st.sampled_from(["nan", "-inf", "1e999", "07:32:00", "1979-05-27", '""', "-0", "true"]),
        lambda inner: inner.map("[{0}, {0}]".format) | inner.map("{{a = {0}}}".format),
    ),
)
def test_any_value_for_any_key_is_taken_or_refused_by_name(key, value):
    message = key
    try:
        parse(f"{key} = {value}", Path("mine.toml"))
    except SettingsError as error:
        message = str(error)
    assert key in message


def test_bad_toml_shows_its_line():
    assert refusal("[deflection]\r\nmax_scale = 2,5\r\n").endswith("max_scale = 2,5")


def test_every_fault_is_reported_at_once():
    message = refusal(
        '[deflection]\nbase_speed = inf\nmodel = "curve"\nmin_scale = 5\n[ball]\nsize = 1'
    )
    for expected in (
        "4 faults",
        "not finite",
        '"segments", "mirror"',
        "is above",
        "unknown key ball.size",
    ):
        assert expected in message


def test_a_bad_value_is_not_blamed_twice_through_its_default():
    assert "above" not in refusal("[deflection]\nmin_scale = 5\nmax_scale = 50")


@pytest.mark.parametrize(
    ("path", "cause"), [("nowhere.toml", "is missing"), (".", "can't be read")]
)
def test_a_named_file_must_be_readable(path, cause):
    with pytest.raises(ValueError, match=cause):
        load_settings(path)


def test_exactly_one_file_is_in_force(home):
    assert load_settings() == Settings()
    (home / "config/pong").mkdir(parents=True)
    (home / "config/pong/settings.toml").write_text("[ball]\nradius = 5")
    assert differences(Settings(), load_settings()) == {"ball.radius": 5}
    Path("settings.toml").write_text("[paddle]\nlength = 50")
    assert differences(Settings(), load_settings()) == {"paddle.length": 50}
    assert load("") == Settings()


def test_the_commented_file_reads_back_as_the_defaults():
    text = as_file(Settings())
    assert load(text) == Settings()
    assert all(f"# {setting.description}" in text for setting in SCHEMA.values())


@pytest.mark.parametrize(
    "setting", [each for each in SCHEMA.values() if each.high], ids=lambda each: each.key
)
def test_every_number_has_a_range_that_holds_its_default(setting):
    assert setting.low <= setting.default <= setting.high
    for beyond in (setting.low - 1, setting.high + 1):
        with pytest.raises(ValidationError):
            Settings().replace({setting.key: beyond})


def test_settings_are_frozen():
    with pytest.raises(ValidationError, match="frozen"):
        Settings().deflection.cone_degrees = 10


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_lies_over_the_file(name):
    mine = load("[sound]\nvolume = 5\n[deflection]\nmin_scale = 4\nmax_scale = 5")
    over = with_preset(mine, name)
    assert over != mine
    assert over.sound.volume == 5


def test_true_and_false_may_be_in_any_case():
    settings = load("[power_ups]\nenabled = False\n[match]\nwin_by_two=TRUE  # True")
    assert (settings.power_ups.enabled, settings.match.win_by_two) == (False, True)


def test_load_settings_lays_a_preset_over_the_file():
    load(PLAIN)
    deflection = load_settings("mine.toml", preset="narrow").deflection
    assert (deflection.cone_degrees, deflection.max_scale) == (20, 2.5)
    with pytest.raises(ValueError, match="preset bouncy: unknown; there are default"):
        load_settings("mine.toml", preset="bouncy")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"deflection.cone": 20}, "did you mean deflection.cone_degrees"),
        ({"deflection.cone_degres": 20}, "did you mean deflection.cone_degrees"),
        ({"deflection.cone_degrees": 200}, "deflection.cone_degrees"),
        ({"deflection.min_scale": 5}, "is above"),
    ],
)
def test_replace_names_what_is_wrong(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Settings().replace(changes)
