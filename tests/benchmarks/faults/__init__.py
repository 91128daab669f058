"""The fault benchmark: `python -m tests.benchmarks.faults`."""
