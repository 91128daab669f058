"""A match that a test plays move by move."""

from engine.game import Refusal


class Driver:
    """Checks the pieces after every step. A subclass names its `game` and `check_pieces`."""

    def __init__(self, state):
        self.state = state
        self.steps = []

    def play(self, seat, action):
        return self._take(self.game.apply(self.state, seat, action))

    def hand_over(self, seat, *, human=False):
        return self._take(self.game.hand_over(self.state, seat, human=human))

    def _take(self, step):
        assert not isinstance(step, Refusal), step
        self.check_pieces(step.state)
        self.state = step.state
        self.steps.append(step)
        return self

    def time_out(self):
        """Let the clock run out for everyone who is asked now."""
        for prompt in self.game.prompts(self.state):
            if prompt in self.game.prompts(self.state):
                self.play(prompt.seat, prompt.default)
        return self

    def refusal(self, seat, action):
        refused = self.game.apply(self.state, seat, action)
        assert isinstance(refused, Refusal), refused
        return refused

    @property
    def asked(self):
        return {prompt.seat: prompt.kind for prompt in self.game.prompts(self.state)}
