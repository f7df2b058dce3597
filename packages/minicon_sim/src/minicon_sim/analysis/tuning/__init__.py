"""`tune`: a small patch that meets a designer's goals."""
