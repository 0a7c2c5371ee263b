"""The writes of a redaction. Each is safe to repeat, and none may run beside an import."""
