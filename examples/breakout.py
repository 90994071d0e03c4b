"""Breakout, on Pong's public API. Run it with `python examples/breakout.py`; the mouse plays."""

from pong import Ball, Capsule, DeflectionSettings, Vec2, World, contact_offset, deflect

WIDTH, HEIGHT, PADDLE_Y, HALF_PADDLE = 800, 600, 560, 55
SHOT = DeflectionSettings(base_speed=380, cone_degrees=130, max_scale=1.8)
COLOURS = [(255, 115, 133), (255, 161, 67), (159, 240, 184), (65, 204, 255)]


class Paddle(Capsule):
    solid = False  # or it could pinch the ball against a wall

    def touches(self, ball):
        return ball.velocity.y > 0

    def bounce(self, ball, normal):
        # It faces up, and a positive angle turns anticlockwise, so +1 is its left end.
        offset = contact_offset(ball.position.x, self.start.x, self.end.x)
        return deflect(offset, ball.velocity, SHOT, facing=Vec2(0, -1)).velocity


class Breakout:
    def __init__(self):
        self.world, self.lives = World.box(WIDTH, HEIGHT + 100), 3  # the floor is out of sight
        self.paddle = Paddle(Vec2(0, 0), Vec2(0, 0), 8)
        self.bricks = {
            Capsule(Vec2(x, 90 + 30 * row), Vec2(x + 48, 90 + 30 * row), 12): colour
            for row, colour in enumerate(COLOURS)
            for x in range(16, WIDTH, 80)
        }
        self.world.obstacles += [self.paddle, *self.bricks]
        self.ball = Ball(Vec2(WIDTH / 2, 260), Vec2(0, 200), radius=8)
        self.world.add(self.ball)
        self.move_paddle(WIDTH / 2)

    def move_paddle(self, x):
        x = min(max(x, HALF_PADDLE), WIDTH - HALF_PADDLE)
        self.paddle.place(x - HALF_PADDLE, PADDLE_Y, x + HALF_PADDLE, PADDLE_Y)

    def step(self, seconds):
        if not (self.lives and self.bricks):
            return
        for contact in self.world.step(seconds):
            if self.bricks.pop(contact.other, None):
                self.world.obstacles.remove(contact.other)
        if abs(self.ball.velocity.y) < 60:  # too flat ever to come back, so tip it downwards
            self.ball.velocity += Vec2(0, 300 * seconds)
        if self.ball.position.y > HEIGHT + self.ball.radius:
            self.lives -= 1
            self.ball.position, self.ball.velocity = Vec2(WIDTH / 2, 260), Vec2(0, 200)


def main():
    import arcade  # only here, so that the game above can be tested with no display

    def draw(capsule, colour):
        (left, y), (right, _) = capsule.start, capsule.end
        arcade.draw_line(left, HEIGHT - y, right, HEIGHT - y, colour, 2 * capsule.radius)
        for x in (left, right):
            arcade.draw_circle_filled(x, HEIGHT - y, capsule.radius, colour)

    class Window(arcade.Window):
        game = Breakout()

        def on_update(self, seconds):
            self.game.step(min(seconds, 0.05))

        def on_mouse_motion(self, x, *_):
            self.game.move_paddle(x)

        def on_mouse_press(self, *_):
            if not (self.game.lives and self.game.bricks):
                self.game = Breakout()

        def on_draw(self):
            game, white = self.game, arcade.color.WHITE
            self.clear((11, 14, 23))
            ball = Capsule(game.ball.position, game.ball.position, game.ball.radius)
            for capsule, colour in (game.bricks | {game.paddle: white, ball: white}).items():
                draw(capsule, colour)
            ending = f"{'Game over' if game.bricks else 'You win'}. Click to play again."
            label.text = f"Lives: {game.lives}" if game.lives and game.bricks else ending
            label.draw()

    window = Window(WIDTH, HEIGHT, "Breakout")
    label = arcade.Text("", 16, HEIGHT - 36, font_size=16)
    window.run()


if __name__ == "__main__":
    main()
