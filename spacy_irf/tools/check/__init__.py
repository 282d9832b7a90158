"""Checking how documents define and use their acronyms."""
