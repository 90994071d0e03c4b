"""Each page of Settings, and its dialogs."""


def scenes(game):
    game.title.open_settings()
    yield "settings"
    game.app.choices.choose_preset("default")
    game.app.change({"deflection.cone_degrees": 40, "deflection.max_scale": 6})
    yield "settings that the chosen match hides"
    for page in ("Match", "Power-ups", "Comfort", "Controls", "Other"):
        game.press("TAB", "DOWN")
        yield f"settings, {page}"
    game.select("Reset this page")
    yield "reset a page"
    game.press("ESCAPE")
    game.click("Controls")
    game.select("Right paddle down")
    yield "choose a key"
    game.press("ESCAPE")
