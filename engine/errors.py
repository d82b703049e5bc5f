"""The ways in which a command can fail."""


class Refusal(Exception):
    """The caller's fault. Nothing changed, and the text says why and what is allowed."""


class Stale(Refusal):
    """The command was made for a turn, hand or price that has passed."""


class BrokenInvariant(Exception):
    """Our fault: a state that the rules cannot reach. The text never names a card."""
