"""The systems that IRF is compared with. They serve the benchmarks, and are not a public API."""
