"""Benchmarks. Every figure is a ratio against a peer in the same run; see docs/performance.md."""
