"""The pack in examples/alps, which docs/making.md starts from."""

import shutil
from pathlib import Path

import pytest

from pong.content.catalogue import catalogue
from pong.play.inspection import inspect_content
from pong.storage.packs import open_pack

ALPS = Path(__file__).parents[2] / "examples/alps"
NAMES = {f"alps/{path.stem}" for path in ALPS.rglob("*.toml")}


@pytest.fixture(params=["folder", "zip"])
def entries(request, tmp_path):
    path = ALPS
    if request.param == "zip":
        path = Path(shutil.make_archive(tmp_path / "alps", "zip", ALPS.parent, "alps"))
    return catalogue().entries_in(open_pack(path))


def test_it_has_every_kind_and_no_fault(entries):
    assert {entry.content().full_name for entry in entries} == NAMES
    assert {entry.kind for entry in entries} == {"paddle", "rival", "arena", "challenge", "tour"}


@pytest.mark.slow
def test_it_passes_the_check(entries):
    reports = {entry.name: inspect_content(entry.content(), thorough=False) for entry in entries}
    assert {name: report.problems for name, report in reports.items()} == {
        name: [] for name in NAMES
    }
    assert len(reports["alps/last_lift"].figures["solution"]) == 3
    assert len(reports["alps/thin_ice"].figures["solution"]) == 2
