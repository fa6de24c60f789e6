class Unusable(Exception):
    """A backup or a data folder that must be left as it is. The message is for the command line."""


class Damaged(Unusable):
    pass


class InUse(Unusable):
    def __init__(self) -> None:
        super().__init__(
            "The club is in use. Stop the server and any other command, then restore again. "
            "Nothing has changed."
        )
