"""This is Breakout, on Pong's public API. Run `python examples/breakout.py`; the mouse plays."""

from pong import Ball, Capsule, DeflectionSettings, Vec2, World, contact_offset, deflect

WIDTH = 800
HEIGHT = 600
PADDLE_Y = 560
HALF_PADDLE = 55
SERVE_POSITION = Vec2(WIDTH / 2, 260)
SERVE_VELOCITY = Vec2(0, 200)
SHOT = DeflectionSettings(base_speed=380, cone_degrees=130, max_scale=1.8)
BACKGROUND = (11, 14, 23)
ROW_COLOURS = [(255, 115, 133), (255, 161, 67), (159, 240, 184), (65, 204, 255)]


class Paddle(Capsule):
    """The paddle sends a falling ball back up, at an angle set by where it was hit."""

    solid = False  # or it could pinch the ball against a wall

    def touches(self, ball):
        return ball.velocity.y > 0

    def bounce(self, ball, normal):
        # It faces up, and a positive angle turns anticlockwise, so +1 is its left end.
        offset = contact_offset(ball.position.x, self.start.x, self.end.x)
        return deflect(offset, ball.velocity, SHOT, facing=Vec2(0, -1)).velocity


def make_bricks():
    """Return the wall, as a dict from each brick to its colour."""
    bricks = {}
    for row, colour in enumerate(ROW_COLOURS):
        y = 90 + 30 * row
        for x in range(16, WIDTH, 80):
            brick = Capsule(Vec2(x, y), Vec2(x + 48, y), radius=12)
            bricks[brick] = colour
    return bricks


class Breakout:
    """This is one game, with no window: a paddle, a ball, a wall of bricks and three lives."""

    def __init__(self):
        self.world = World.box(WIDTH, HEIGHT + 100)  # the floor is out of sight
        self.lives = 3
        self.paddle = Paddle(Vec2(0, 0), Vec2(0, 0), radius=8)
        self.bricks = make_bricks()
        self.world.obstacles += [self.paddle, *self.bricks]
        self.ball = Ball(SERVE_POSITION, SERVE_VELOCITY, radius=8)
        self.world.add(self.ball)
        self.move_paddle(WIDTH / 2)

    @property
    def over(self):
        return self.lives == 0 or not self.bricks

    def move_paddle(self, x):
        x = min(max(x, HALF_PADDLE), WIDTH - HALF_PADDLE)
        self.paddle.place(x - HALF_PADDLE, PADDLE_Y, x + HALF_PADDLE, PADDLE_Y)

    def step(self, seconds):
        if self.over:
            return
        for contact in self.world.step(seconds):
            if contact.other in self.bricks:
                del self.bricks[contact.other]
                self.world.obstacles.remove(contact.other)
        if abs(self.ball.velocity.y) < 60:  # too flat ever to come back, so tip it downwards
            self.ball.velocity += Vec2(0, 300 * seconds)
        if self.ball.position.y > HEIGHT + self.ball.radius:
            self.lives -= 1
            self.ball.position = SERVE_POSITION
            self.ball.velocity = SERVE_VELOCITY

    def status(self):
        """Return the line of text to show above the game."""
        if not self.bricks:
            return "You win. Click to play again."
        if self.lives == 0:
            return "Game over. Click to play again."
        return f"Lives: {self.lives}"


def main():
    import arcade  # only here, so that the game above can be tested with no display

    def draw(capsule, colour):
        left = capsule.start.x
        right = capsule.end.x
        y = HEIGHT - capsule.start.y  # arcade's y runs up, and the world's runs down
        arcade.draw_line(left, y, right, y, colour, 2 * capsule.radius)
        arcade.draw_circle_filled(left, y, capsule.radius, colour)
        arcade.draw_circle_filled(right, y, capsule.radius, colour)

    class Window(arcade.Window):
        """The window draws the game, and gives it the time and the mouse."""

        game = Breakout()

        def on_update(self, seconds):
            self.game.step(min(seconds, 0.05))

        def on_mouse_motion(self, x, *_):
            self.game.move_paddle(x)

        def on_mouse_press(self, *_):
            if self.game.over:
                self.game = Breakout()

        def on_draw(self):
            self.clear(BACKGROUND)
            for brick, colour in self.game.bricks.items():
                draw(brick, colour)
            draw(self.game.paddle, arcade.color.WHITE)
            ball = self.game.ball
            draw(Capsule(ball.position, ball.position, ball.radius), arcade.color.WHITE)
            label.text = self.game.status()
            label.draw()

    window = Window(WIDTH, HEIGHT, "Breakout")
    label = arcade.Text("", 16, HEIGHT - 36, font_size=16)
    window.run()


if __name__ == "__main__":
    main()
