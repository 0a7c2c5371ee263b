"""Background work. runner.py runs one job; workers.py keeps workers alive."""
