"""The replays, the player's files, and the card of each thing that can arrive."""

from pathlib import Path

from pong.content.installing import arrival_at
from pong.play.belongings import backup_of
from pong.replay.file import save
from pong.replay.library import Library, ReplayArrival
from pong.ui.screens.arrivals import take_in, take_in_replay
from tests.content.files import ROOM, small_pack, write, write_zip
from tests.replay.recording import parts_of, recorded, write_parts

LONG = f'title = "{"W" * 24}"\nabout = "{"A long line. " * 6}And the end."\n'
CONTENT = {
    "paddle": 'kind = "paddle"\n[deflection]\ncone_degrees = 70\n',
    "rival": 'kind = "rival"\n',
    "arena": 'kind = "arena"\n[[bumper]]\nstart = [500, 200]\nradius = 40\n',
    "room": ROOM,
    "tour": 'kind = "tour"\n[[stop]]\nrival = "crab"\n[[stop]]\nrival = "bat"\n',
}


class FakeBrowser:
    """Stands in for a web page, and notes what it is given."""

    allows_full_screen = False

    def __init__(self):
        self.downloads = {}
        self.links = []

    def download(self, name, content):
        self.downloads[name] = content

    def share(self, link, words=""):
        self.links.append(f"{words} #{link}" if words else link)

    def open_file(self):
        pass


def scenes(game):
    yield from replay_scenes(game)
    yield from card_scenes(game)
    yield from file_scenes(game)
    game.app.go_home()


def long_named_replay():
    path = Path("match.pongreplay")
    save(recorded()[0], path)
    header, tracks = parts_of(path)
    header["names"] = ["W" * 14, "normal"]
    return write_parts(path, header, tracks)


def replay_scenes(game):
    game.title.open_replays()
    yield "no replays"
    library = Library()
    for _ in range(7):
        library.keep(recorded(None, 10)[0])
    (library.folder / "cut.pongreplay").write_bytes(b"")
    library.star(library.take_in(ReplayArrival(long_named_replay())), True)
    game.title.open_replays()
    game.click(("delete", library.files()[-1]))
    yield "replays"
    game.app.notices.show("")
    game.click("match")
    viewer = game.screen
    viewer.playhead.seek(viewer.highlights.fastest_shot.tick + 20)
    yield "a replay"
    game.press("F3", "SPACE")
    yield "a replay's maths"
    game.press("TAB")
    yield "more of a replay"
    game.select("Take over from here")
    yield "take over"
    game.select("Play on the left")
    while game.showing != "TakeOver":
        game.wait(1 / 60)
    yield "taken over"
    game.screen.show_outcome()
    yield "the end of a take-over"
    game.app.go_home()


def card_scenes(game):
    drop = game.window.shell.drop
    for kind, text in CONTENT.items():
        arrival = arrival_at(write(f"{kind}.toml", LONG + text))
        take_in(game.app, arrival)
        yield f"the card of a {kind}"
        game.click("Keep for later")
        game.app.notices.show("")
    arrival_at(write_zip("alps.zip", small_pack("Old"))).keep()
    drop(write_zip("later/alps.zip", small_pack("New") | {"bad.toml": 'kind = "bat"'}))
    yield "the card of a pack with a fault, whose name is taken"
    game.app.go_home()
    save(recorded(None, 900)[0], Path("match.pongreplay"))
    take_in_replay(game.app, ReplayArrival(Path("match.pongreplay")))
    yield "the card of a replay whose name is taken"
    game.app.go_home()
    drop(write("theirs/settings.toml", "[match]\npoints_to_win = 3\n[paddle]\nspeed = 900\n"))
    yield "the card of settings"
    game.app.go_home()
    backup = Path("pong-backup.zip")
    backup.write_bytes(backup_of(None).zipped())
    drop(backup)
    yield "the card of a backup"


def file_scenes(game):
    game.title.open_files()
    yield "your files"
    game.app.browser = FakeBrowser()
    game.title.open_files()
    game.click("Delete arena.toml")
    yield "your files in a browser"
    game.click("paddle.toml")
    yield "a file"
    game.press("ESCAPE")
    game.click("alps")
    yield "a pack"
    game.app.go_home()
    game.app.browser = None
