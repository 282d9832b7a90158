"""The plain functions behind the `spacy-irf` commands."""
