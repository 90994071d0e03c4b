"""This counts each side's returns in one match, and finds the fastest shot."""

from collections import Counter

from pong import Computer, Match, Settings, Shot, Side, events

settings = Settings().replace({"deflection.cone_degrees": 90, "match.points_to_win": 2})
match = Match(settings, seed=1)
left = Computer("hard", "left", seed=1)
right = Computer("easy", "right", seed=1)

returns: Counter[Side] = Counter()
shots: list[Shot] = []
while match.winner is None:
    for event in match.step(left.move(match), right.move(match)):
        if isinstance(event, events.Returned):
            returns[event.side] += 1
            shots.append(event.shot)

fastest = max(shot.scale for shot in shots)
print(f"Returns: {dict(returns)}. Fastest: ×{fastest:.2f}")
