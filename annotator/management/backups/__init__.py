"""The whole installation as one file, whichever database it has."""
