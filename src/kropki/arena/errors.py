"""What can go wrong between programs."""


class MatchError(Exception):
    """The match cannot be played as it was asked for."""


class ForfeitError(Exception):
    """An engine crashed, hung or broke the rules. The message goes on from its name."""


class ProtocolError(Exception):
    """A line that the protocol does not allow."""
