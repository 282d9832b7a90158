"""The paper's comparison on SDU-22. Run `python -m benchmarks.reproduce` in the project folder."""
