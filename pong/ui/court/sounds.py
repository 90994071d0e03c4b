"""The sound of each event in a match."""

from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served
from pong.ui.audio import Audio, pitch_of


def sound_out(audio: Audio, event: Event) -> None:
    if isinstance(event, Returned):
        audio.play("hit", event.position.x, pitch_of(event.shot.scale))
    elif isinstance(event, Bounced):
        audio.play(event.off, event.position.x)
    elif isinstance(event, PickedUp):
        audio.play(event.kind, event.position.x)
    elif isinstance(event, Scored):
        audio.play("point", event.position.x)
    elif isinstance(event, Counted):
        audio.play("tick")
    elif isinstance(event, Served):
        audio.play("select")
    else:
        audio.play("win")
