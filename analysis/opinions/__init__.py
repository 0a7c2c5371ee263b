"""Where a comment's claims stand toward the proposal (Kwon et al. 2006, section 2.3)."""
