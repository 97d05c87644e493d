"""The study board's `routes`, and the `handover` of a file to it. No study is stored here."""
