"""Replays a labelled corpus through a learner, and measures it. See docs/simulation.md."""
