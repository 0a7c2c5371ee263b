import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from annotator.actions.people import grant_role, issue_credential, set_active, set_password
from annotator.errors import InputError
from annotator.management.base import DocketsiftCommand, find_docket, sign_in_link
from annotator.models import Credential, Role, User


class Command(DocketsiftCommand):
    help = "Add a person or change their role, make a one-time sign-in link, or deactivate."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="add a person, or change their role")
        add.add_argument("name")
        add.add_argument("--role", required=True, choices=Role.values)
        add.add_argument("--docket", metavar="ID", help="default: every docket")
        add.add_argument("--token", action="store_true", help="print an API token")
        actions.add_parser("link", help="print a one-time sign-in link").add_argument("name")
        actions.add_parser("deactivate", help="shut a person out").add_argument("name")
        actions.add_parser("reactivate", help="let a person back in").add_argument("name")

    def handle(self, *args: Any, action: str, name: str, **options: Any) -> None:
        if action != "add":
            found = User.objects.filter(username__iexact=name).first()
            if found is None:
                raise InputError(f"There is nobody named {name}.")
            if action == "link":
                self.stdout.write(sign_in_link(found))
            else:
                set_active(None, found, action == "reactivate")
                self.stdout.write(f"{found} is {action}d.")
            return
        docket = find_docket(options["docket"]) if options["docket"] else None
        user, created = grant_role(None, name, Role(options["role"]), docket)
        where = docket.public_id if docket else "every docket"
        self.stdout.write(f"{user.username} is now {options['role']} in {where}.")
        if options["token"]:
            self.stdout.write(issue_credential(None, user, Credential.Kind.TOKEN, "Command line"))
        elif created and not (sys.stdin.isatty() and self._ask_password(user)):
            self.stdout.write(f"Their one-time sign-in link:\n{sign_in_link(user)}")

    def _ask_password(self, user: User) -> bool:
        while password := getpass("Password (or Enter for a sign-in link): "):
            try:
                validate_password(password, user)
            except ValidationError as error:
                self.stderr.write(" ".join(error.messages))
                continue
            if password == getpass("Password again: "):
                set_password(None, user, password)
                return True
            self.stderr.write("The two differ.")
        return False
