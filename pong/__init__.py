"""Pong in which the point where the ball meets the paddle decides the shot.

The public names are in `api`. They load on first use, so that Ctrl-C can be caught from the start.
"""

from pong.version import __version__ as __version__

TYPE_CHECKING = False  # in place of typing.TYPE_CHECKING, since typing is slow to import
if TYPE_CHECKING:
    from pong.api import *  # noqa: F403
else:

    def _load_api():
        """Copy the public names into this module, where Python will then find them by itself."""
        import pong.api

        for name in pong.api.__all__:
            globals()[name] = getattr(pong.api, name)
        globals()["__all__"] = pong.api.__all__

    def __getattr__(name):
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)  # tools probe for such names, which is no reason to load
        _load_api()
        if name not in globals():
            raise AttributeError(f"module 'pong' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        _load_api()
        return list(globals())
