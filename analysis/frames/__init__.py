"""Semantic frames of main verbs (Kwon et al. 2006, section 4.3)."""
