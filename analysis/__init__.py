"""Text in, dataclasses out. No Django."""
