"""The one Django app with models: dockets, their text, people's judgements and the jobs."""
