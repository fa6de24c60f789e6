class Unusable(Exception):
    """A backup or a data folder that must be left as it is. The message is for the command line."""


class Damaged(Unusable):
    pass
