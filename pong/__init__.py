"""Pong in which the point where the ball meets the paddle decides the shot.

The public names are in `api`. They load on first use, so that Ctrl-C can be caught from the start.
"""

from pong.version import __version__ as __version__

TYPE_CHECKING = False  # as typing has it, which is slow to import
if TYPE_CHECKING:
    from pong.api import *  # noqa: F403
else:

    def __getattr__(name):
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        api = __import__("pong.api", fromlist=["_"])
        globals().update({each: getattr(api, each) for each in api.__all__}, __all__=api.__all__)
        if name not in globals():
            raise AttributeError(f"module 'pong' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        __getattr__("__all__")
        return list(globals())
