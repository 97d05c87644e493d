"""Reports, and what moderators do about them. Start at `service`.

Each act is stored in one write with its entry in the log. The host enforces mutes and bans.
"""
