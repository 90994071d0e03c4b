"""Each of the game's own challenges and rivals, and a match with every kind of pickup."""

from pong.content.challenges import Challenge
from pong.content.listing import every
from pong.settings.presets import PRESETS
from tests.ui.scenes.tour import do, end_match, win_the_match


def first_lap_scenes(game):
    for stage in game.screen.progress.stages:
        name = stage.rival.name
        yield f"before {name}"
        do(game, "play")
        match_screen = game.screen
        game.wait(0.1)
        yield f"against {name}"
        end_match(game, "right")
        yield f"a loss to {name}"
        match_screen.restart()
        end_match(game, "left")
        yield f"a win over {name}"
        do(game, "Go on")
        if game.showing == "Prize":
            yield f"the paddle of {name} on offer"
            do(game, "Play with it")


def second_lap_scenes(game):
    """Each rival has won once, so the screen before it now tells of its weakness."""
    do(game, "On to the second lap")
    for stage in game.screen.progress.stages:
        yield f"before {stage.rival.name}, on the second lap"
        win_the_match(game)
    yield "the second lap's ending"


def scenes(game):
    for challenge in every(Challenge):
        game.title.open_challenge(challenge.name)
        for _ in range(3):  # after which it gives a hint
            game.app.records.count_try(challenge.full_name, failed=True)
        yield f"challenge {challenge.name}"
        game.app.go_home()

    game.title.open_tour()
    game.screen.leave()
    yield from first_lap_scenes(game)
    yield from second_lap_scenes(game)
    game.app.go_home()

    game.app.change(PRESETS["chaos"], passing=True)
    game.play("expert", "magpie")
    game.screen.activity.shows_maths = True
    for seconds in range(2, 32, 2):
        game.wait(2, fps=10)
        yield f"chaos, after {seconds} s"
