"""The list of challenges, playing one, and free practice."""

from pathlib import Path

from pong import Vec2
from pong.content.challenges import Challenge, Room
from pong.storage.packs import own_folder
from pong.storage.records import Records
from tests.play.saving import play_until
from tests.ui.scenes.tour import play_out

# A still paddle returns the level ball at y = 360, and misses the one at y = 60.
ROOM = """kind = "challenge"
par = 3
[[feed]]
y = 360
[[feed]]
y = 60
[[ring]]
at = [400, 360]
[[bumper]]
start = [700, 300]
end = [700, 420]
hits = 2
"""


def test_following_the_green_mark_with_the_mouse_wins_gold_and_one_key_retries(game):
    game.title.open_challenges()
    game.select("First shots")
    while game.showing == "Challenge":
        attempt = game.screen.activity.mode.attempts[-1]
        game.point(*game.on_court(600, attempt.feed.y + 60 * attempt.spot.middle))
        game.wait(0.2, fps=10)
    book = Records().book()
    assert (book.medals, book.accuracy) == ({"first_shots": "gold"}, {"aim": [100]})
    assert game.screen.focus.label == "Next: Flat returns"
    game.press("R")
    assert (game.showing, game.screen.activity.session.view.tick) == ("Challenge", 0)


def test_the_list_opens_on_the_rooms_and_the_drills_follow(game):
    game.title.open_challenges()
    assert game.screen.focus.label == "High and low"
    is_room = [isinstance(each, Room) for each in game.app.listing.of(Challenge)]
    assert is_room == [True] * 24 + [False] * 11


def test_a_drill_ignores_the_players_tuning_and_free_practice_uses_it(game):
    game.app.change({"deflection.cone_degrees": 20, "paddle.length": 300})
    seen = []
    for name in ("Smashes", "Free practice"):
        game.title.open_challenges()
        game.select(name)
        paddle = game.screen.activity.session.view.me
        seen.append((paddle.deflection.cone_degrees, paddle.length))
    assert seen == [(110, 120), (20, 300)]


def test_a_ball_that_strikes_a_brick_or_hits_a_ring_is_a_success_in_the_tally(game):
    Path("room.toml").write_text(ROOM)
    game.title.open_challenge("room.toml")
    play = game.screen
    while game.screen is play:
        game.wait(0.2, fps=10)
    assert play.results() == [True, False, True, None, None, None]
    assert "Gold: 3 balls" in game.words()


def test_the_places_where_the_balls_up_to_par_will_arrive_are_numbered(game):
    Path("room.toml").write_text(ROOM)
    game.title.open_challenge("room.toml")
    assert {"1, 3", "2"} <= set(game.words())
    activity = game.screen.activity
    play_until(activity, lambda: activity.mode.ball_number == 2)
    game.wait(0.1)
    assert {"2", "3"} <= set(game.words())
    assert "1, 3" not in game.words()


def test_a_door_bears_its_keys_number_until_it_opens(game, monkeypatch):
    door = "[[bumper]]\nstart = [900, 100]\nend = [900, 200]\nopened_by = 1\n"
    Path("room.toml").write_text(ROOM + door)
    game.title.open_challenge("room.toml")
    drawn = []

    def note_lettering(canvas, text, at, **_):
        drawn.append((text, at))

    monkeypatch.setattr("pong.ui.court.targets.draw_lettering", note_lettering)
    game.draw()
    assert drawn == [("1", (400, 360)), ("1", (900, 150))]  # the key, and then its door

    activity = game.screen.activity
    play_until(activity, lambda: activity.mode.rings_hit)
    drawn.clear()
    game.draw()
    assert drawn == []


def test_one_tap_tries_again_in_play(game):
    game.title.open_challenge("first_shots")
    game.wait(0.2)
    game.tap("Try again")
    assert (game.showing, game.screen.activity.session.view.tick) == ("Challenge", 0)


def test_next_goes_on_to_the_following_challenge_under_its_own_title(game):
    game.title.open_challenge("first_shots")
    play_out(game, paddle_y=60)
    assert game.screen.focus.label == "Try again"
    game.tap("Next: Flat returns")
    assert "Flat returns" in game.words()


def test_the_hint_comes_beneath_the_court_after_three_failures(game):
    Path("room.toml").write_text(f'hint = "Stand still."\n{ROOM}')
    game.title.open_challenge("room.toml")
    seen = []
    for _ in range(3):
        activity = game.screen.activity
        play_until(activity, lambda activity=activity: activity.mode.was_tried)
        game.press("R")
        seen.append("Hint: Stand still." in game.words())
    assert seen == [False, False, True]
    texts = dict(game.window.shell.canvas.texts)
    assert texts["Hint: Stand still."].top >= game.screen.court_box.rect.bottom


def test_a_long_list_scrolls_and_has_pages(game):
    own_folder("challenge").mkdir(parents=True)
    for number in range(10, 40):
        (own_folder("challenge") / f"d{number}.toml").write_text('kind = "challenge"\n[[feed]]')
    game.title.open_challenges()
    game.wait(1)  # for the game to read the files
    assert "d10" not in game.words()
    game.choose("d10")
    assert ("d10" in game.words(), "High and low" in game.words()) == (True, False)
    game.click("Page 2")
    game.select("d39")
    assert game.screen.activity.challenge.name == "d39"


def test_only_the_challenges_in_sight_are_sketched(game):
    game.title.open_challenges()
    game.draw()
    game.wait(1)
    sketched = set(game.screen._sketches)
    assert "high_and_low" in sketched
    assert "ring_the_bell" not in sketched


def test_a_label_on_a_phones_court_is_not_cut_by_its_edge(game):
    game.resize(667, 375)
    game.app.change({"larger_text": True}, passing=True)
    room = 'kind = "challenge"\npar = 1\ngate = 2\n[[feed]]\n[[ring]]\nat = [900, 360]'
    Path("room.toml").write_text(room)
    game.title.open_challenge("room.toml")
    game.draw()
    label = dict(game.window.shell.canvas.texts)["SPEED ×2"]
    assert game.screen.court_box.rect.shrunk(1, 1).contains(Vec2(label.left, label.top))
