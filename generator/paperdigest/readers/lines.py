"""Line numbers for places in a text."""


class Lines:
    """Places must be asked for in order, which keeps the counting linear."""

    def __init__(self, text: str) -> None:
        self.text, self.position, self.line = text, 0, 1

    def at(self, position: int) -> int:
        self.line += self.text.count("\n", self.position, position)
        self.position = position
        return self.line
