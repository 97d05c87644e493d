"""What the page sends about a person."""

from kropki.app.fields import Body, Name


class Naming(Body):
    name: Name
