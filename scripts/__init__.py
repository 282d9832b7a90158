"""The steps behind project.yml. They run in the project's folder, and are not a public API."""
