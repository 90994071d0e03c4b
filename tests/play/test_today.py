"""Today's run is the same for everyone, keeps each day's best, and is shared as plain data."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from pong.cli import main
from pong.play.belongings import open_backup, restore
from pong.play.record_rows import DAYS, Row, sections
from pong.play.survival import SURVIVAL
from pong.play.today import Dare, DaysRun, dare_in_link
from pong.settings.faults import SettingsError
from pong.storage.book import DAYS_KEPT
from pong.storage.files import config_folder, data_folder
from pong.storage.records import Score
from tests.content.files import PADDLE, write
from tests.play.saving import hit_a_target, lose_every_life, start_the_game

DAY = date(2026, 3, 14)


@pytest.fixture(autouse=True)
def fixed_date(monkeypatch):
    monkeypatch.setattr("pong.play.today.today", lambda: DAY)


def test_no_setting_file_or_retry_changes_a_days_run_but_the_day_does():
    first = DaysRun(start_the_game(), DAY)
    write(config_folder() / "paddles/standard.toml", f"{PADDLE}[paddle]\nspeed = 900")
    tuned = start_the_game()
    tuned.store.change({"deflection.cone_degrees": 40, "accessibility.left_paddle": 150})
    second = DaysRun(tuned, DAY)
    hit_a_target(second)
    second.restart()
    assert second.match.rules == first.match.rules
    assert second.mode.timetable == first.mode.timetable
    assert DaysRun(tuned, DAY + timedelta(days=1)).mode.timetable != first.mode.timetable


def test_a_days_best_is_saved_as_it_rises_and_a_worse_try_leaves_it():
    run = DaysRun(start_the_game(), DAY)
    for points in (20, 60):  # bull's-eyes, at ×1 and ×2
        hit_a_target(run)
        assert start_the_game().records.best_of_day(DAY) == (points, "")
    run.restart()
    hit_a_target(run)
    lose_every_life(run)
    records = start_the_game().records
    assert sections(records)[DAYS] == [Row("2026-03-14", "60")]
    assert records.top_scores(SURVIVAL) == []


def test_a_helped_best_replaces_no_standard_one_and_a_backup_carries_both():
    game = start_the_game()
    game.records.raise_day(DAY, Score(10, ""))
    game.store.change({"accessibility.game_speed": 50})
    hit_a_target(DaysRun(game, DAY))
    assert main(["backup", "mine.zip"]) == 0
    shutil.rmtree(data_folder())
    game = start_the_game()
    restore(game, open_backup(Path("mine.zip")))
    rows = [Row("2026-03-14", "10"), Row("2026-03-14", "20", "slowed game")]
    assert sections(game.records)[DAYS] == rows


def test_the_days_never_fill_the_file_and_an_old_day_that_is_played_now_is_kept():
    records = start_the_game().records
    days = {str(DAY + timedelta(days=number)): 99_999 for number in range(DAYS_KEPT)}
    for badges in ([], ["slowed game"], ["landing spot shown"], ["landing spot shown", "slowed"]):
        records.change(lambda book: book.days.update(days), badges)
    long_ago = date(2001, 1, 1)
    records.raise_day(long_ago, Score(10, ""))
    kept = start_the_game().records.shelf.days
    assert (len(kept), kept["2001-01-01"], str(DAY) in kept) == (DAYS_KEPT, 10, False)
    assert (data_folder() / "records.json").stat().st_size < 4 * 18 * 1024


@pytest.mark.parametrize(
    ("link", "dare"),
    [
        ("today/2026-03-14", Dare(DAY)),
        ("https://example.org/pong/#today/2026-03-14/0", Dare(DAY, 0)),
        ("1,250 points. Beat it: https://example.org/#today/2026-03-14/1250\n", Dare(DAY, 1250)),
        ("today/2026-03-16/5", Dare(date(2026, 3, 16), 5)),  # from the far side of the date line
        ("today.2.eNqr", None),  # a link to content that is called "today"
    ],
)
def test_a_link_is_read(link, dare):
    assert dare_in_link(link) == dare


@pytest.mark.parametrize(
    ("day", "points", "cause"),
    [
        ("2026-02-30", "5", '"2026-02-30" is not a date'),
        ("\x1b[2J" * 999, "5", "is not a date"),
        ("2026-03-17", "5", "the run of 2026-03-17 is still to come"),
        ("9999-12-31", "5", "still to come; on this device it is 2026-03-14"),
        ("2026-03-14", "-5", 'a whole number from 0 to 99999, not "-5"'),
        ("2026-03-14", "100000", "from 0 to 99999"),
        ("2026-03-14", "9" * 5000, "from 0 to 99999"),
        ("2026-03-14", "1.5", "a whole number"),
    ],
    ids=range(8),
)
def test_a_bad_link_or_command_gets_one_short_message(day, points, cause, capsys):
    link = f"today/{day}/{points}"
    with pytest.raises(SettingsError, match=cause):
        dare_in_link(link)
    for arguments in (["open", link], ["today", day, "--beat", points]):
        assert main(arguments) == 2
        (message,) = capsys.readouterr().err.splitlines()
        assert cause in message
        assert message.isprintable()
        assert len(message) < 200
