"""The data of the game. Nothing here knows how a tick runs or how a file is written."""
