"""Small content files, and ways to put them where a player would."""

import zipfile
from pathlib import Path

from pong.storage.files import config_folder

RIVAL = 'kind = "rival"\n'
PADDLE = 'kind = "paddle"\n'
ARENA = 'kind = "arena"\n'
ROOM = 'kind = "challenge"\npar = 1\n[[feed]]\n[[ring]]\nat = [400, 360]\n'


def tour_of(*rivals):
    stops = [f'[[stop]]\nrival = "{rival}"\npoints = 1\n' for rival in rivals]
    return 'kind = "tour"\n' + "".join(stops)


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def install(name, text):
    """Put a file in the config folder."""
    return write(config_folder() / name, text)


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def small_pack(title):
    """A room, a rival and a tour, under the names that any pack might use."""
    return {
        "level1.toml": f'title = "{title}"\n{ROOM}',
        "boss.toml": f'title = "{title}"\n{RIVAL}',
        "campaign.toml": tour_of("boss"),
    }
