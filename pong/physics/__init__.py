"""The maths. Read `deflection`, `elastic`, `sweep` and `world`, in that order."""

import sys
from importlib import import_module

# These modules were released directly under `pong.physics`, so programs may still import them here.
_MOVED = {
    "broad": "pong.physics.crowd.broad",
    "fields": "pong.fields",
    "forecast": "pong.physics.crowd.forecast",
    "overlap": "pong.physics.crowd.overlap",
    "resting": "pong.physics.crowd.resting",
    "simultaneous": "pong.physics.crowd.simultaneous",
    "solver": "pong.physics.crowd.solver",
    "touch": "pong.physics.crowd.touch",
}
for _old_name, _new_path in _MOVED.items():
    _module = import_module(_new_path)
    sys.modules[f"{__name__}.{_old_name}"] = _module
    globals()[_old_name] = _module
