"""The torch layers, their targets and their losses."""
