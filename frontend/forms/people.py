from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm

from annotator.actions.sign_in import check_password
from annotator.errors import InputError
from annotator.models import Docket, Role
from frontend.forms.base import Form

EVERYWHERE = "*"


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": "The user name or the password is wrong."}

    def __init__(self, browser: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.browser = browser

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            name, password = self.cleaned_data["username"], self.cleaned_data["password"]
            try:
                self.user_cache = check_password(name, password, self.browser)
            except InputError as error:
                raise forms.ValidationError(str(error), code="throttled") from error
            if self.user_cache is None:
                raise self.get_invalid_login_error()
        return self.cleaned_data


class RoleForm(Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=Role)


class MemberForm(RoleForm):
    field_order = ["name"]

    name = forms.CharField(
        label="User name",
        help_text="Letters, digits and @ . + - _ with no spaces. A new name makes a new account.",
        max_length=150,
    )


def _places() -> list[tuple[str, str]]:
    ids = Docket.objects.order_by("public_id").values_list("public_id", flat=True)
    # No default, so that nobody is let into every docket by oversight.
    return [("", "Choose…"), (EVERYWHERE, "Every docket"), *((each, each) for each in ids)]


class GrantForm(RoleForm):
    docket = forms.ChoiceField(label="In", choices=_places)

    def clean_docket(self) -> Docket | None:
        place = self.cleaned_data["docket"]
        return None if place == EVERYWHERE else Docket.objects.get(public_id=place)


class InvitationForm(MemberForm, GrantForm):
    field_order = ["name", "role", "docket"]


class TokenForm(Form):
    name = forms.CharField(label="What the token is for", max_length=100)
