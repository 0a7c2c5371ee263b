"""Arrays in, arrays out: features, the committee and its choice of queries. No Django."""
