"""Streaming readers and writers. Nothing here touches the database."""
