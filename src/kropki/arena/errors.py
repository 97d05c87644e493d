"""What can go wrong between programs."""


class MatchError(Exception):
    """The match cannot be played as it was asked for."""


class ForfeitError(Exception):
    """An engine crashed, hung or broke the rules. The message is a predicate: "exited"."""


class ProtocolError(Exception):
    """A line that the protocol does not allow."""
