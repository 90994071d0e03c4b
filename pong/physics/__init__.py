"""The maths. Read `deflection`, `elastic`, `sweep` and `world`, in that order."""

import sys
from importlib import import_module

# These modules were released one level up, and programs may still import them from there.
for _name in ("broad", "forecast", "overlap", "resting", "simultaneous", "solver", "touch"):
    globals()[_name] = sys.modules[f"{__name__}.{_name}"] = import_module(
        f".crowd.{_name}", __name__
    )
