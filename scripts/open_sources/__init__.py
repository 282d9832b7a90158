"""Preparing the openly licensed text from its pinned public sources."""
