"""The REST API. Views parse, check access, and call an action or a selector."""
