"""The Tour, other tours, the challenges and free practice."""

from pong.play.tour import TourGame
from pong.storage.files import config_folder
from tests.play.saving import play_until, win

LONG = "W" * 24
LINE = ("Words of a line that is as long as any line may be, " * 2)[:90]
NAMED = f'title = "{LONG}"\nabout = "{LINE}"\n'


def write_a_long_pack():
    """Make a pack whose tour has twelve stops, and in which every name and line is the longest."""
    files = {
        "paddle": f'kind = "paddle"\n{NAMED}',
        "arena": f'kind = "arena"\n{NAMED}',
        "room": f'kind = "challenge"\n{NAMED}par = 1\n[[feed]]\n[[ring]]\nat = [400, 360]\n',
        "spare": f'kind = "challenge"\n{NAMED}[[feed]]\n',
        "climb": f'kind = "tour"\n{NAMED}ending = "{LINE}"\n',
    }
    lines = f'[lines]\nhello = "{LINE}"\nwins = "{LINE}"\nloses = "{LINE}"\n'
    skill = '[skill]\nweakness = "middle"\n'
    for number in range(12):
        files[f"rival{number}"] = f'kind = "rival"\n{NAMED}paddle = "paddle"\n{skill}{lines}'
        files["climb"] += (
            f'[[stop]]\nrival = "rival{number}"\narena = "arena"\nchallenge = "room"\n'
        )
    folder = config_folder() / "longest"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)


def end_match(game, winner):
    win(game.screen.activity, winner)
    game.screen.pause()


def play_out(game, paddle_y=360):
    """Play a challenge to its end, with a still paddle, and open the result."""
    activity = game.screen.activity
    play_until(activity, lambda: activity.session.over, lambda: paddle_y)
    game.screen.pause()


def beat(game, rivals):
    """Beat the first few rivals of the open tour, on the lap that is shown."""
    tour = game.screen

    def add_medals(record):
        medals = record.laps[tour.lap].medals
        for number, stage in enumerate(tour.progress.stages[:rivals]):
            medals[stage.rival.name] = ("gold", "silver", "bronze")[number % 3]

    win(TourGame(tour.progress, tour.lap, 0))
    game.app.records.change_tour(tour.progress.tour.full_name, add_medals)
    tour.progress.choose_paddle(tour.progress.paddle)  # which declines the prize
    tour.come_back(has_won=True)


def beat_all_but_the_last(game):
    beat(game, len(game.screen.progress.stages) - 1)


def do(game, label):
    game.control(label).activate()


def go_on(game):
    """Leave the result of a win, and decline any prize."""
    do(game, "Go on")
    if game.showing == "Prize":
        do(game, "Keep mine")


def win_the_match(game):
    do(game, "play")
    end_match(game, "left")
    go_on(game)


def tour_scenes(game):
    game.title.open_tour()
    yield "lesson"
    game.screen.leave()
    yield "first rival"
    do(game, "play")
    end_match(game, "right")
    yield "defeat"
    do(game, "Rematch")
    rematch = game.screen.activity
    win(rematch, "left", loser_has=rematch.stage.stop.points // 2)  # too close for gold
    game.screen.pause()
    yield "win"
    go_on(game)
    yield "second rival"
    beat_all_but_the_last(game)
    yield "before the final"
    do(game, "play")
    for _ in range(3):
        match_screen = game.app.screens[2]
        match_screen.restart()
        end_match(game, "right")
    yield "defeat in the final"
    game.screen.on_back()
    yield "before the final, again"
    win_the_match(game)
    yield "ending"
    do(game, "On to the second lap")
    yield "second lap"
    do(game, "Laps and Tours")
    do(game, "Begin a new Tour")
    beat(game, 1)
    do(game, "Laps and Tours")
    do(game, "Back to Tour 1")
    do(game, "Laps and Tours")
    yield "laps and tours"


def long_tour_scenes(game):
    game.title.open_other_tours()
    game.app.listing.look_again()
    game.app.listing.read_on(seconds=60)
    game.screen.refresh()
    yield "other tours"
    do(game, "longest/climb")
    do(game, "play")
    end_match(game, "left")
    yield "long prize"
    do(game, "Go on")
    yield "long prize on offer"
    do(game, "Play with it")
    beat_all_but_the_last(game)
    do(game, "play")
    game.wait(0.1)
    yield "a match against the long rival"
    match_screen = game.screen
    for _ in range(3):
        match_screen.restart()
        end_match(game, "right")
    yield "third loss"
    game.screen.on_back()
    yield "long rival"
    win_the_match(game)
    yield "long ending"
    do(game, "On to the second lap")
    beat_all_but_the_last(game)
    win_the_match(game)
    yield "long ending of the second lap"


def challenge_scenes(game):
    game.title.open_challenge("longest/room")
    yield "long room"
    play_out(game)
    yield "room's result"
    game.title.open_challenges()
    game.draw()
    game.wait(0.4)
    yield "challenges"
    game.screen.focus_on(("challenge", "longest/spare"))
    game.draw()
    game.wait(0.4)
    yield "a pack's challenges"
    do(game, "Free practice")
    yield "free practice"


def scenes(game):
    write_a_long_pack()
    yield from tour_scenes(game)
    yield from long_tour_scenes(game)
    yield from challenge_scenes(game)
