#!/usr/bin/env python3
"""Django's own commands and docketsift's, from a checkout."""

from annotator.cli import manage

if __name__ == "__main__":
    manage()
