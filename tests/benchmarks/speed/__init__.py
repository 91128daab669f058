"""The speed benchmark: `python -m tests.benchmarks.speed`."""
