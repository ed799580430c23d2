"""Likely readings of a file, each with its doubts."""
