"""What leaves the system: tables, reports, and what they may disclose."""
