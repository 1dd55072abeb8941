"""The ways in which a comparison stops."""


class BadInputError(Exception):
    """The user's file or option is wrong: exit status 2."""


class ToolError(Exception):
    """A program or kernel that the comparison needs is missing or has failed: exit status 1."""


class UnsupportedError(Exception):
    """A peer lacks this operator, option, type or layout, and is left out."""


class TooSlowError(Exception):
    """A contender was stopped, or not started, because one call would take over `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"one call takes over {seconds:.3g} s")
        self.seconds = seconds
