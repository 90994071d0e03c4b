"""Content as the end of a web address."""

import base64
import zlib

import pytest

from pong.content.links import keep_content, link_to, read_link
from pong.settings.faults import SettingsError
from tests.content.files import write

PADDLE = 'kind = "paddle"\ntitle = "Mine"\n[deflection]\ncone_degrees = 50\n'


def test_a_link_carries_a_file_and_never_replaces_another():
    name, text = read_link(link_to(write("My Paddle.toml", PADDLE)))
    assert (name, text) == ("my_paddle", PADDLE)
    first, again = keep_content(name, text), keep_content(name, text)
    other = keep_content(name, text.replace("50", "60"))
    assert first == again != other
    assert first.read_text() == PADDLE
    assert keep_content("needle", text).stem != "needle"


def packed(text):
    return "x." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (packed(PADDLE)[:-6], "cut short"),
        ("<img src=x>", "damaged"),
        ("../" + packed(PADDLE), "damaged"),
        (packed("#" * 5_000_000), "too large"),
        (packed(PADDLE.replace("50", "500")), "cone_degrees"),
        (packed('kind = "rival"'), "only a paddle or an arena"),
    ],
    ids=range(6),
)
def test_a_bad_link_is_refused(link, words):
    with pytest.raises(SettingsError, match=words):
        read_link(link)
