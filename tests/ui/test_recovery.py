from unittest.mock import Mock

import pytest

from pong.physics.vector import Vec2
from pong.replay.library import Library
from pong.storage.files import data_folder
from pong.ui.recovery import RAISE_ERRORS
from pong.ui.screens.title import TitleScreen
from pong.version import __version__


@pytest.fixture(autouse=True)
def recovering(monkeypatch):
    monkeypatch.delenv(RAISE_ERRORS)


def fail(*_):
    raise ZeroDivisionError("a bug")


def reports():
    return sorted((data_folder() / "reports").iterdir())


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("update", lambda game: game.wait(1 / 60)),
        ("draw", lambda game: game.draw()),
        ("on_key", lambda game: game.press("J")),
        ("on_point", lambda game: game.point(5, 5)),
    ],
)
def test_an_error_saves_the_match_and_goes_to_a_fresh_title(game, capsys, method, cause):
    game.play()
    game.wait(3, fps=20)
    screen_name = type(game.screen).__name__
    setattr(game.screen, method, fail)
    cause(game)
    assert (game.showing, len(game.app.screens), len(Library().files())) == ("Title", 1, 1)
    assert game.screen is not game.title
    assert "ZeroDivisionError" in capsys.readouterr().err
    (report,) = reports()
    for words in (__version__, f"TitleScreen > {screen_name}", "in fail", "a bug"):
        assert words in report.read_text()
    assert "Something went wrong" in game.app.notices.text
    assert str(report) in game.app.notices.text
    assert "Play the computer" in game.words()


def test_a_draw_that_fails_halfway_leaves_no_trace_in_the_next(game):
    game.app.change({"accessibility.reduced_motion": True})
    game.wait(1)

    def draw_half(canvas):
        with canvas.layer(dim=0.9, shift=Vec2(300, 0)):
            canvas.box((0, 0, 1280, 720), canvas.theme.bad)
            fail()

    game.screen.draw = draw_half
    game.draw()
    game.app.notices.show("")
    after = game.picture().crop((500, 30, 780, 230)).getextrema()
    assert min(brightest for _, brightest in after) > 200  # the logo, undimmed and in its place


def test_a_screen_that_cannot_save_or_close_costs_no_other_its_save(game):
    game.play()
    game.wait(3, fps=20)
    game.title.checkpoint = game.title.on_close = game.screen.update = fail
    game.wait(1 / 60)
    assert (game.showing, len(Library().files())) == ("Title", 1)


def test_an_error_in_every_frame_of_the_title_ends_the_game(game, monkeypatch):
    monkeypatch.setattr(TitleScreen, "update", fail)
    with pytest.raises(ZeroDivisionError):
        game.wait(1)
    assert len(reports()) == 2


def test_a_key_that_always_fails_does_not_end_it_and_five_reports_are_kept(game, monkeypatch):
    monkeypatch.setattr(TitleScreen, "on_key", fail)
    game.press(*["J"] * 7)
    assert (game.showing, len(reports())) == ("Title", 5)


def test_a_report_that_cannot_be_saved_is_no_second_error(game):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "reports").touch()
    game.screen.on_key = fail
    game.press("J")
    assert "No report could be saved" in game.app.notices.text


def test_a_browser_offers_the_report_and_shows_no_path(game):
    game.app.browser = Mock()
    game.screen.on_key = fail
    game.press("J")
    words = game.words()
    assert "Something went wrong" in words
    assert str(data_folder()) not in "".join(words) + game.app.notices.text
    game.select("Download a report")
    _, content = game.app.browser.download.call_args.args
    assert b"ZeroDivisionError" in content


def test_the_variable_lets_an_error_through(game, monkeypatch):
    monkeypatch.setenv(RAISE_ERRORS, "1")
    game.screen.on_key = fail
    with pytest.raises(ZeroDivisionError):
        game.press("J")
