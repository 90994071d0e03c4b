"""The list of the tours that the player has added."""

from functools import partial

from pong.content.tours import Tour
from pong.ui.kit import style
from pong.ui.kit.boxes import Box, Column, Flow, Grid
from pong.ui.kit.controls import Card
from pong.ui.kit.pictures import Text
from pong.ui.screens.cards import face_picture
from pong.ui.screens.screen import Screen
from pong.ui.screens.tour.screen import open_tour


class OtherToursScreen(Screen):
    """A card for each tour from a pack or a loose file, with the faces of its rivals."""

    title = "Other tours"
    note = "Each keeps its own medals and paddles."
    lists_content = True

    def body(self) -> Box:
        tours = self.app.listing.own(Tour)
        if not tours:
            return Text("You have no other tours.", style.ROW, "quiet", "centre")
        return Column(Grid([self._card(tour) for tour in tours], least_width=400))

    def _card(self, tour: Tour) -> Card:
        content = Column(
            Text(tour.label_with_pack, style.VALUE),
            Flow(*(face_picture(stage.rival.face, 48) for stage in tour.stages), gap=2),
            padding=style.GAP,
        )
        card = Card(tour.label_with_pack, content, partial(open_tour, self.app, tour.full_name))
        card.key = tour.full_name
        return card
