"""What the first release (commit 1ebfadd) promised, used as a user's program would use it.

These tests import nothing private, and pass against that commit too. They are never to be edited:
if one fails, the product has broken a promise. Answers may gain fields, and the engine may choose
other moves. The one exception is `test_page_data`, which follows the page's private routes.

The files that they open are in `tests/fixtures/release-1ebfadd`, all made by that commit.
"""
