"""Argument trees (Kwon et al. 2006, section 2.2)."""
