"""What waits for a visitor: the `contents` of their inbox, and the `challenges` that go there."""
