"""A visitor to the page, with real keys and fingers. Frames come only when a test asks for them."""

from pathlib import Path

from benchmarks.web import Tab

# The page's next frame waits here, so that an idle tab costs nothing and no test races the clock.
HOLD_FRAMES = "window.requestAnimationFrame = (frame) => { window.nextFrame = frame; }"
HELPERS = """
def let_pass(seconds):
    for _ in range(round(seconds * 20)):
        game.shell.update(0.05)

def controls():
    return game.shell.screen.layout.controls

def control(label):
    return next(each for each in controls() if label in (each.label, each.key))

def in_css_px(point):
    return [each * game.shell.canvas.viewport.zoom for each in point]

def middle_of(label):
    layout = game.shell.screen.layout
    layout.bring_into_view(control(label))
    return in_css_px(layout.visible_part(control(label)).centre)
"""


class Visitor(Tab):
    """Places are in CSS px from the game's own top left, unless they are said to be on the page."""

    def __init__(self, context, address):
        super().__init__(context, address)
        self.devtools = context.new_cdp_session(self.page)
        self._fingers = {}  # the place of each that is down

    def wait_for_the_title(self):
        super().wait_for_the_title()
        self.python(HELPERS)

    def value(self, expression):
        """Return the value of a Python expression in the page, as JSON would carry it."""
        code = f"__import__('json').dumps({expression})"
        return self.page.evaluate("code => JSON.parse(pong.python.runPython(code))", code)

    @property
    def showing(self):
        return self.python("type(game.app.screen).__name__").removesuffix("Screen")

    @property
    def labels(self):
        return self.value("[each.label for each in controls()]")

    def frame(self):
        """Let the page run one frame of its own."""
        self.page.evaluate("nextFrame(performance.now())")

    def wait(self, seconds):
        """Let the game's time pass with no drawing, and then run a frame."""
        self.python(f"let_pass({seconds})")
        self.frame()

    def until(self, condition, seconds=20):
        """Let the game's time pass until a Python expression is true."""
        self.frame()
        super().until(f"({condition}) or let_pass(0.25)", seconds)

    def words(self):
        """Return all the text of one frame."""
        self.python("game.shell.draw()")
        return " ".join(self.value("[each.text for each in game.shell.canvas.texts]"))

    def go_home(self):
        """Go back to the title, with no match under way and no notice."""
        self.python("game.app.go_home()")
        self.python("game.app.choices.give_up_series()")
        self.python("game.app.notices.show('')")
        self.frame()

    def press_key(self, code, typed):
        """Press and release the key at a place, on a keyboard where it types this."""
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "code": code, "key": typed}
            self.devtools.send("Input.dispatchKeyEvent", event)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def place_of(self, label):
        self.until(f"any({label!r} in (each.label, each.key) for each in controls())")
        return self.value(f"middle_of({label!r})")

    def on_court(self, x, y):
        court = "game.shell.screen.court_box"
        left, top, right, _ = self.value(f"in_css_px({court}.rect)")
        zoom = (right - left) / 1280
        return left + x * zoom, top + y * zoom

    def click(self, label):
        self.page.mouse.click(*self.place_of(label))

    def finger_down(self, finger, place):
        self._fingers[finger] = place
        self._touch("touchStart", finger, place)

    def finger_to(self, finger, place):
        self._fingers[finger] = place
        self._touch("touchMove", finger, place)

    def finger_up(self, finger):
        self._touch("touchEnd", finger, self._fingers.pop(finger))

    def lift_all_fingers(self):
        for finger in list(self._fingers):
            self.finger_up(finger)

    def set_insets(self, **insets):
        """Hide this much of each edge of the page, as a notch does."""
        self.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        self.frame()

    def tap(self, label):
        self.tap_at(self.place_of(label))

    def tap_at(self, place):
        self.finger_down(9, place)
        self.finger_up(9)

    def download(self, action):
        """Return the file that an action downloads."""
        with self.page.expect_download() as started:
            action()
        started.value.save_as(started.value.suggested_filename)
        return Path(started.value.suggested_filename)

    def drop(self, path):
        """Drag a real file or folder onto the page."""
        data = {"items": [], "files": [str(Path(path).resolve())], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": 400, "y": 200, "data": data}
            self.devtools.send("Input.dispatchDragEvent", event)

    def _touch(self, kind, finger, place):
        x, y = place
        size = self.page.viewport_size
        if size["width"] < size["height"]:  # the game's top is then the phone's right edge
            x, y = size["width"] - y, x
        points = [{"id": finger, "x": x, "y": y}]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class FrameVisitor(Visitor):
    """A visitor to another page, `window`, with the game in an iframe at its top left, `page`."""

    def __init__(self, context, address):
        self.window = context.new_page()
        self.errors = []
        self.window.on("pageerror", lambda error: self.errors.append(str(error)))
        self.window.goto(address)
        (self.page,) = self.window.main_frame.child_frames
        self.wait_for_the_title()

    def press(self, *keys):
        for key in keys:
            self.window.keyboard.press(key)

    def click(self, label):
        self.window.mouse.click(*self.place_of(label))
