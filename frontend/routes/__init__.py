"""Addresses by topic. `docket` lists those under a docket, and `site` the others."""
