"""Run with an installed copy: it must draw a match and find its sounds, icons and type marker."""

import os
from pathlib import Path

import pong
from pong.match.power_ups import POWER_UPS
from pong.settings.store import SettingsStore
from pong.ui.host.launch import open_window

package = Path(pong.__file__).parent
assert "site-packages" in package.parts, f"{package} is not an installed copy"
assert (package / "py.typed").exists()

os.environ["PONG_RAISE_ERRORS"] = "1"
window = open_window(SettingsStore(), lambda app: app.screen.play(("human", "normal"), seed=1))
match = window.app.screen.activity.match
match.serve(pong.Ball(pong.Vec2(640, 360), pong.Vec2(480, 0)))
window.app.audio.start()
for kind in POWER_UPS:
    match.grant(kind, "left", match.balls[0])
    window.app.audio.play(kind)
window.on_update(0.1)
window.on_draw()
print(f"Played {match.tick} ticks from {package}")
