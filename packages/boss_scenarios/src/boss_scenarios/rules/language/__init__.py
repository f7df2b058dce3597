"""The requirement language, read into the core's trees."""
