"""Rebuilds the models in analysis/weights."""
