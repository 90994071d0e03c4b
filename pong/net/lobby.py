"""How two ends agree on the next match: their offers, who is ready, and when it begins.

An "end" is the host or the guest. An "offer" is what one end proposes, such as its paddle, and
travels in a numbered "parcel". "Terms" are what two offers come to. A "resumption" is the latest
match and the games won, which the host adds to its offer for a guest who rejoins.
"""

from typing import NamedTuple

from pong.court import OTHER, Side
from pong.net.offers import Offer, Resumption, Terms, terms_from
from pong.net.packets import Status
from pong.net.parcels import Inbox, Outbox, Parcel

_MOST_GUEST_BYTES = 16 * 1024  # in a parcel
_MOST_HOST_BYTES = 2**20  # a host's parcel may hold an arena, and a match to resume
_OLD_TERMS_KEPT = 8


class OfferNumbers(NamedTuple):
    """Names one offer of the host's and one of the guest's. Each end counts its own from 1."""

    host: int = 0
    guest: int = 0


class Lobby:
    """What one end knows of the next match.

    An end is ready for one pair of offers, so a change to either clears both Ready marks.
    The match is due once both ends are ready for the same pair.
    """

    def __init__(self, offer: Offer, *, is_host: bool) -> None:
        self.is_host = is_host
        self.matches = 0  # how many have begun
        self.playing: Terms | None = None  # the terms of the latest match
        self.wins = (0, 0)  # games won before the latest match: the host's, then the guest's
        self.outbox = Outbox(Parcel(number=1, offer=offer))  # holds this end's offer
        self._playing_offers = OfferNumbers()  # those of the latest match
        self._forget_rival()

    def _forget_rival(self) -> None:
        """Drop all that was heard from the rival, and all that this end was ready for."""
        most_bytes = _MOST_GUEST_BYTES if self.is_host else _MOST_HOST_BYTES
        self.inbox = Inbox(most_bytes)  # holds the rival's offer
        self._rival_status = Status()  # the rival's newest
        self._ready_for: OfferNumbers | None = None
        self._accepted_terms: dict[OfferNumbers, Terms] = {}  # all that we were lately ready for

    def hear(self, status: Status) -> None:
        """Note the rival's newest status, which says what it is ready for or is playing."""
        self._rival_status = status

    # The offers

    @property
    def offer(self) -> Offer:
        """What this end proposes."""
        return self.outbox.parcel.offer

    def change_offer(self, **changes: object) -> None:
        """Propose this end's offer with some fields changed. That clears both Ready marks."""
        offer = self.offer.model_copy(update=changes)
        rival_has_begun_no_match = self._rival_status.match == 0
        rival_is_rejoining = rival_has_begun_no_match and offer.resumption is not None
        if rival_is_rejoining:  # it still needs the latest match's moves, and the games won
            self.outbox.post(offer, self.outbox.parcel.moves)
        else:
            self.outbox.post(offer.without_resumption())

    @property
    def offer_numbers(self) -> OfferNumbers:
        """The numbers of the two newest offers. The rival's is 0 until one has arrived."""
        mine = self.outbox.parcel.number
        theirs = self.inbox.parcel.number if self.inbox.parcel else 0
        if self.is_host:
            return OfferNumbers(host=mine, guest=theirs)
        return OfferNumbers(host=theirs, guest=mine)

    @property
    def terms(self) -> Terms | None:
        """The terms that the two newest offers come to, or None until the rival's has arrived."""
        if not self.inbox.parcel:
            return None
        theirs = self.inbox.parcel.offer
        if self.is_host:
            return terms_from(host=self.offer, guest=theirs)
        return terms_from(host=theirs, guest=self.offer)

    def side_under(self, terms: Terms | None) -> Side:
        """Return this end's side under these terms. With no terms, the host is on the left."""
        host_side = terms.host_side if terms else "left"
        return host_side if self.is_host else OTHER[host_side]

    @property
    def side(self) -> Side:
        """This end's side in the latest match."""
        return self.side_under(self.playing)

    # Getting ready

    def get_ready(self) -> None:
        """Ask for the next match, as the offers now stand. It needs the rival's offer."""
        terms = self.terms
        if not terms:
            return
        self._ready_for = self.offer_numbers
        # Remember what we agreed to, as the rival may begin on it before it hears of a change.
        latest_accepted = list(self._accepted_terms.items())[-_OLD_TERMS_KEPT:]
        self._accepted_terms = dict(latest_accepted)
        self._accepted_terms[self.offer_numbers] = terms

    def withdraw(self) -> None:
        """Stop asking for the next match."""
        self._ready_for = None

    @property
    def ready(self) -> bool:
        """Whether this end has asked for the next match, as the offers now stand."""
        return self._ready_for == self.offer_numbers

    @property
    def rival_ready(self) -> bool:
        """Whether the rival has asked for the next match, as the offers now stand."""
        wants_next_match = self._rival_status.ready_for > self.matches
        return wants_next_match and self._rival_offers() == self.offer_numbers

    def wish(self) -> tuple[int, OfferNumbers]:
        """Return the number of the match that this end is ready for or is in, and its offers."""
        if self.ready:
            return self.matches + 1, self.offer_numbers
        return self.matches, self._playing_offers

    # Beginning a match

    @property
    def due(self) -> bool:
        """Whether a match should now begin, or be resumed."""
        return bool(self.resumption or self._agreed_offers())

    def choose_terms(self) -> Terms:
        """Return the terms of the match that is about to begin, and keep them as `playing`.

        A guest who rejoins takes them from the host. Otherwise they are those that both accepted.
        """
        if resumption := self.resumption:
            self.playing = resumption.terms
            self.wins = resumption.wins
        else:
            self._playing_offers = self._agreed_offers() or self.offer_numbers
            self.playing = self._accepted_terms[self._playing_offers]
        return self.playing

    def begin_match(self) -> None:
        """Count the next match as begun, or take the number of one that is resumed. Clear Ready."""
        resumption = self.resumption
        self.matches = resumption.match if resumption else self.matches + 1
        self._ready_for = None
        self._accepted_terms = {}

    def _rival_offers(self) -> OfferNumbers:
        """Return the offers that the rival is ready for, or is playing by."""
        return OfferNumbers(self._rival_status.host_offer, self._rival_status.guest_offer)

    def _agreed_offers(self) -> OfferNumbers | None:
        """Return the offers that both ends have agreed to play next, if there are any."""
        offers = self._rival_offers()
        if self.ready and self.rival_ready:
            return offers
        # A rival that began before it heard of a change holds this end to what it accepted then.
        next_match_number = self.matches + 1
        rival_has_begun = self._rival_status.match == next_match_number
        if rival_has_begun and offers in self._accepted_terms:
            return offers
        return None

    # Rejoining

    def offer_resumption(self, seed: int, moves: bytes) -> None:
        """As the host, send the latest match to a guest who has come back with no memory."""
        assert self.playing
        self._forget_rival()
        resumption = Resumption(terms=self.playing, match=self.matches, seed=seed, wins=self.wins)
        self.outbox.post(self.offer.model_copy(update={"resumption": resumption}), moves)

    @property
    def resumption(self) -> Resumption | None:
        """The match that the host offers to resume. Only a guest that has begun none gets one."""
        if self.is_host or self.matches > 0 or not self.inbox.parcel:
            return None
        return self.inbox.parcel.offer.resumption
