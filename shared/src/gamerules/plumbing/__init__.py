"""What the game packages need and their users do not. Nothing here is promised.

Each game pins the core's exact version, so these modules may change in any release.
"""
