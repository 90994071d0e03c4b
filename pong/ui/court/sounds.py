"""The sound of each event in a match."""

from pong.match.events import Bounced, Counted, Event, PickedUp, Returned, Scored, Served
from pong.ui.court.feel import is_smash
from pong.ui.kit.audio import Audio, pitch_of


def sound_out(audio: Audio, event: Event) -> None:
    if isinstance(event, Returned):
        name = "ball" if event.burst else "smash" if is_smash(event) else "hit"
        audio.play(name, event.position.x, pitch_of(event.shot.scale))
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
