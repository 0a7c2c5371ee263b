"""Writes, by topic. Each action owns its transaction and its audit row."""
