"""Readers and scorers for public benchmarks."""
