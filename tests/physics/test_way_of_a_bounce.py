"""The chain of calls in docs/deflection.md is the one that a match really runs."""

import re
import sys
from pathlib import Path

import pytest

from pong import Match, Settings
from tests.helpers import ball

DOCS = Path(__file__).parents[2] / "docs"
ROW = re.compile(r"^\| \[`([\w.]+)`\]\((.+?)\)", re.MULTILINE)


def documented_tables():
    """Return each table of the section as a list of (function, file)."""
    page = (DOCS / "deflection.md").read_text(encoding="utf-8")
    section = page.split("## The way of one bounce")[1].split("\n## ")[0]
    tables = []
    for table in section.split("| Call |")[1:]:
        tables.append([(name, (DOCS / link).resolve()) for name, link in ROW.findall(table)])
    return tables


def calls_down_to(name, match):
    """Play until a function is called, and return the calls from `Match.step` down to it."""
    calls = []

    def watch(frame, event, _):
        if event == "call" and frame.f_code.co_qualname == name and not calls:
            while frame.f_code is not calls_down_to.__code__:
                code = frame.f_code
                calls.insert(0, (code.co_qualname, Path(code.co_filename).resolve()))
                frame = frame.f_back

    earlier_profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        for _ in range(30):
            match.step(0, 0)
    finally:
        sys.setprofile(earlier_profiler)
    return calls


@pytest.mark.parametrize("last", ["vector_shot", "exchange"])
def test_the_docs_give_the_calls_that_run(last):
    start, off_a_paddle, off_a_ball = documented_tables()
    match = Match(Settings(), seed=1)
    match.serve(ball(120, 360, -600, 0), ball(600, 200, 400, 0), ball(680, 200, -400, 0))
    ending = off_a_paddle if last == "vector_shot" else off_a_ball
    assert calls_down_to(last, match) == start + ending
