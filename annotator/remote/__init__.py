"""The regulations.gov client. It writes files, and knows nothing of the database."""
