"""Readers of the public corpora, for the benchmarks and for scripts/train."""
