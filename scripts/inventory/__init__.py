"""Building the bundled inventory, and training its chooser."""
