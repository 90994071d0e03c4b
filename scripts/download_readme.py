"""The words of README.txt in the download, which differ from system to system."""

from typing import NamedTuple

from pong import __version__

README = """\
Contact Pong {version}

Where the ball meets the paddle decides the shot. The middle sends it back
slow and flat, and the tips send it steep and fast.


STARTING

{starting}

It needs OpenGL 3.3. If no window opens, run it in a terminal, from this
folder, and it says why. With --help it lists its commands.

    {command} --help


PLAYING

W and S move the left paddle, and the up and down arrows move the right one.
The mouse and gamepads work too. Esc pauses.


YOUR FILES

Config folder: {config_folder}
Data folder:   {data_folder}

The config folder has settings.toml, and any paddles, arenas and packs that
you add. The data folder has your records and replays. So you can replace
the game with a newer one, and lose nothing.


LICENCES

The game is under the MIT licence. The folder "licences" has that, and those
of the font and the libraries that come with it.
"""

STARTING_ON_LINUX = """\
Run the program "pong", and keep the folder "_internal" beside it.
On Debian or Ubuntu, it needs these packages:

    sudo apt install libgl1 libfontconfig1 libxrender1 libopenal1"""

STARTING_ON_WINDOWS = """\
Extract the whole zip, and double-click pong.exe. Keep the folder "_internal"
beside it. The game is not signed, so Windows may warn you the first time.
Choose "More info", and then "Run anyway"."""

STARTING_ON_MACOS = """\
Double-click Contact Pong. Apple has not notarized it, so macOS refuses the
first time. Close that message, open System Settings > Privacy & Security,
and choose "Open Anyway". If macOS calls the game damaged, run this in a
terminal, from this folder:

    xattr -dr com.apple.quarantine "Contact Pong.app"

You can then move the game to Applications."""


class System(NamedTuple):
    """What the README says of one system."""

    starting: str
    command: str
    config_folder: str
    data_folder: str


SYSTEMS = {
    "linux": System(
        starting=STARTING_ON_LINUX,
        command="./pong",
        config_folder="~/.config/pong",
        data_folder="~/.local/share/pong",
    ),
    "win32": System(
        starting=STARTING_ON_WINDOWS,
        command=r".\pong.exe",
        config_folder=r"%LOCALAPPDATA%\pong",
        data_folder=r"%LOCALAPPDATA%\pong",
    ),
    "darwin": System(
        starting=STARTING_ON_MACOS,
        command='"Contact Pong.app/Contents/MacOS/pong"',
        config_folder="~/Library/Application Support/pong",
        data_folder="~/Library/Application Support/pong",
    ),
}


def readme_for(platform):
    """Return the README for a system, which is named as in `sys.platform`."""
    system = SYSTEMS.get(platform, SYSTEMS["linux"])  # any other Unix keeps its files as Linux does
    return README.format(version=__version__, **system._asdict())
