"""The build leaves out most of Python's library. These rare paths need parts that load late."""

import zipfile
from pathlib import Path

import pytest

from tests.content.files import PADDLE


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("length = " + "9" * 5000, "a number is too long"),
        ("length = 0x" + "f" * 9000, "too large to show"),
        ("length = 1979-05-27T07:32:00-07:00", 'is "1979-05-27 07:32:00-07:00"'),
        ("lenght = 77", "did you mean length?"),
        ("\0", r"\x00"),
    ],
    ids=["long number", "long hex", "date", "misspelt", "control character"],
)
def test_a_faulty_file_is_told_of(desktop, line, message):
    Path("spoon.toml").write_text(f"{PADDLE}[paddle]\n{line}\n", encoding="utf-8-sig")
    desktop.page.set_input_files("#file", "spoon.toml")
    desktop.until("game.app.notices.text")
    assert message in desktop.python("game.app.notices.text")


def test_a_zip_with_names_in_an_old_code_page_opens(desktop):
    with zipfile.ZipFile("cutlery.zip", "w") as archive:
        archive.writestr("lXffel.toml", PADDLE)
    path = Path("cutlery.zip")
    path.write_bytes(path.read_bytes().replace(b"lXffel", "löffel".encode("cp437")))
    desktop.page.set_input_files("#file", path)
    desktop.until("type(game.app.screen).__name__ == 'ArrivalScreen'")


def test_an_unexpected_error_has_a_report_to_download(desktop):
    desktop.python("del os.environ['PONG_RAISE_ERRORS']")
    desktop.python("with game.shell.recovery.guard(): game.app.screen.updat")
    desktop.python("os.environ['PONG_RAISE_ERRORS'] = '1'")
    desktop.python("game.shell.draw()")
    report = desktop.download(lambda: desktop.click("Download a report")).read_text()
    assert "on emscripten" in report
    assert "Did you mean: 'update'?" in report
