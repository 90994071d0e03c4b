from pathlib import Path


def save(code):
    Path("wall.py").write_text(f"def move(view):\n    return {code}")


def test_a_bot_plays_under_its_name_and_follows_its_file(game):
    save("-1")
    match = game.play("human", "wall.py")
    game.wait(0.5)
    assert (game.screen.activity.names, match.paddles[1].top) == (("you", "wall"), 0)
    save("1")
    game.wait(1.5)
    assert (game.app.notices.text, match.paddles[1].bottom) == ("Reloaded wall.py", 720)


def test_a_failing_bot_pauses_the_match_with_its_line_until_it_is_mended(game):
    save("1 / (view.tick - 30)")
    match = game.play("wall.py", "easy")
    game.wait(20, fps=10)
    assert (game.showing, match.tick) == ("Pause", 30)
    assert game.app.notices.text.startswith("wall.py, line 2: ZeroDivisionError")
    save("(")
    game.wait(0.5)
    assert game.app.notices.text.startswith("wall.py, line 2: '(' was never closed")
    game.select("Start again")
    game.wait(0.5)
    assert game.showing == "Pause"
    save("0.0")
    game.wait(0.5)
    assert not game.app.notices.is_problem
    game.select("Resume")
    game.wait(0.5)
    assert game.screen.activity.match.tick > 30
