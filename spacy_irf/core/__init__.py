"""Strings in, records out. Nothing here imports spaCy or torch."""
