"""Glossaries: reading, building and writing them."""
