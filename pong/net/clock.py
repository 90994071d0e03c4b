"""The timing of a network game: the ping, the input delay, and keeping both ends in step.

An "end" is one of the two machines. The "lead" is the number of ticks by which one is ahead.
"""

from pong.net.rollback import INPUT_DELAY, MOST_DELAY
from pong.physics.vector import clamp

_STAMP_MASK = 0xFFFFFFFF  # a packet has 32 bits for a time stamp
_LONGEST_PING = 9999  # ms
_PING_SMOOTHING = 20  # a new measurement moves the ping by one part in this many
_PING_PER_TICK = 25  # ms of ping that call for one tick of input delay

_MOST_LEAD = 127  # ticks; a packet has one signed byte for it
_LEAD_SMOOTHING = 10  # a new measurement moves the true lead by one part in this many
_SLOWING_PER_TICK = 0.005  # the share by which an end slows for each tick that it is ahead
_MOST_SLOWING = 0.05


def delay_for(ping: float) -> int:
    """Return the ticks of input delay, from 2 to 6, that hide about two thirds of a packet's way.

    >>> [delay_for(ping) for ping in (30, 100, 200)]
    [2, 4, 6]
    """
    return int(clamp(round(ping / _PING_PER_TICK), INPUT_DELAY, MOST_DELAY))


class Clock:
    """Measures how long packets take, and how far this end's match is ahead of the rival's.

    Each packet carries a time stamp, which the other end echoes. So the round trip is measured
    on one machine, and the two machines need not agree on the time.
    """

    def __init__(self, now: float) -> None:
        self.ping: float | None = None  # the smoothed round trip in ms, once it is measured
        self.fixed_delay = 0  # the player's own choice of input delay, or 0 to follow the ping
        self.seeming_lead = 0  # our tick, less the tick in the rival's newest packet
        self._true_lead = 0.0  # ticks by which we are ahead, smoothed
        self._started_at = now

    @property
    def input_delay(self) -> int:
        """The ticks to leave between making a move and playing it."""
        return self.fixed_delay or delay_for(self.ping or 0)

    @property
    def speed(self) -> float:
        """How fast to tick, where 1 is normal. The end that leads slows, and the other hurries."""
        slowing = clamp(self._true_lead * _SLOWING_PER_TICK, -_MOST_SLOWING, _MOST_SLOWING)
        return 1 - slowing

    def stamp(self, now: float) -> int:
        """Return the time in ms, for a packet. It starts at 1, because 0 stands for no stamp."""
        return (1 + int((now - self._started_at) * 1000)) & _STAMP_MASK

    @staticmethod
    def echo(rival_stamp: int, seconds_held: float) -> int:
        """Return the rival's stamp plus the time that we held it, which is no part of the trip."""
        if not rival_stamp:
            return 0
        return (rival_stamp + int(seconds_held * 1000)) & _STAMP_MASK

    def measure_ping(self, echo: int, now: float) -> None:
        """Update the ping from one of our own stamps, which the rival has echoed."""
        # The echo is the time at which we sent the stamp, plus the time that the rival held it.
        round_trip = clamp(self.stamp(now) - echo, 0, _LONGEST_PING)
        if self.ping is None:
            self.ping = round_trip
        else:
            self.ping += (round_trip - self.ping) / _PING_SMOOTHING

    def measure_lead(self, my_tick: int, rival_tick: int, rival_seeming_lead: int) -> None:
        """Update how far this end is ahead, from a packet that has just come.

        Each end seems to lead by the time that a packet takes. So the true lead is half of the
        difference between the two seeming leads.
        """
        self.seeming_lead = int(clamp(my_tick - rival_tick, -_MOST_LEAD, _MOST_LEAD))
        true_lead = (self.seeming_lead - rival_seeming_lead) / 2
        self._true_lead += (true_lead - self._true_lead) / _LEAD_SMOOTHING

    def forget_lead(self) -> None:
        self.seeming_lead = 0
        self._true_lead = 0.0
