import pytest

from pong.match import view


@pytest.fixture(autouse=True)
def nothing_mirrored_yet():
    """What an earlier run left in these caches would hide a fault from mutation testing."""
    view._mirrored_power_ups.cache_clear()
    view._mirrored_bricks.cache_clear()
