"""The rules, with no input or output."""
