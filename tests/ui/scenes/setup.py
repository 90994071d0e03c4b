"""The screen before a match, typing, the records and the help."""

from pong.storage.book import Lap
from pong.storage.files import config_folder

LONG_NAME = "W" * 14
PACK = "w" * 14
LONG_FILE = f'title = "{"W" * 24}"\nabout = "{"Wide words " * 8}"\n'


def add_content(game):
    for pack in ("", PACK):
        for kind in ("rival", "paddle", "arena"):
            folder = config_folder() / pack / f"{kind}s"
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "wide.toml").write_text(f'kind = "{kind}"\n{LONG_FILE}')
    game.app.listing.look_again()
    game.app.listing.read_on(seconds=60)


def add_records(records):
    def play(book):
        for opponent in ("tortoise", "crab", "crab", "hard", f"{PACK}/wide", "my_bot"):
            book.add_result(opponent, won=True)
            book.add_best(f"margin_{opponent}", 4)
        book.add_result("piston", won=False)
        book.add_medal("first_shots", "gold")
        book.add_win(LONG_NAME, "M" * 14)
        book.add_best("longest_rally", 21)
        book.add_accuracy("aim", 0.4)
        book.add_accuracy("aim", 0.8)
        book.add_score("survival", 31)

    def tour(record):
        first = Lap(medals={"tortoise": "gold", "crab": "silver"})
        second = Lap(medals={"crab": "gold"}, helped=["crab"], unaided={"crab": "bronze"})
        record.laps = [first, second]

    records.change(play)
    records.change(lambda book: book.add_result("crab", won=True), ["handicap", "slowed game"])
    records.change(lambda book: book.add_best("longest_rally", 40), ["handicap", "slowed game"])
    records.change_tour("tour", tour)


def scenes(game):
    choices = game.app.choices
    game.title.open_help()
    yield "help"
    game.title.open_records()
    yield "no records"

    game.title.open_match_for_one()
    yield "opponents"
    for tab in ("Its paddle", "Arena", "Options"):
        game.click(tab)
        yield tab.lower()
    game.title.open_match_for_two()
    yield "two players"

    add_content(game)
    add_records(game.app.records)
    game.title.open_records()
    yield "records"

    choices.choose_opponent(f"{PACK}/wide")
    choices.choose_preset("wild")
    game.title.open_match_for_one()
    yield "own rivals, and changed rules"

    choices.choose_opponent("friend")
    choices.choose_name("left", LONG_NAME)
    choices.choose_name("right", "M" * 14)
    choices.choose_best_of(3)
    choices.choose_rule("paddle.left", "own/wide", game.app.settings)
    choices.choose_rule("accessibility.left_paddle", 130, game.app.settings)
    choices.count_game(choices.next_series(game.app.settings), "left")
    game.title.open_match_for_two()
    yield "an unfinished series"
    game.click("Left player")
    yield "typing a name"
    game.press("ESCAPE")
    for tab in ("Left paddle", "Options"):
        game.click(tab)
        yield f"{tab.lower()}, with long names"
