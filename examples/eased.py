"""This deflection rule is calm in the middle of the paddle, and sharp near its tips.

Try it with `pong lab --rule examples/eased.py:eased`, and edit this file while the lab is open.
"""

from pong import Hit


def eased(hit: Hit) -> tuple[float, float]:
    """Return the angle in degrees (positive rises), and the speed as a multiple of base_speed."""
    settings = hit.settings  # so that the lab's sliders and --set still have a say
    angle = hit.offset**3 * settings.cone_degrees / 2
    scale = settings.min_scale + hit.offset**2 * (settings.max_scale - settings.min_scale)
    return angle, scale
