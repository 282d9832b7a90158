"""Building the bundled models from public and generated data. Not a public API."""
