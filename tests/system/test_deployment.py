"""The server set-up, as a reverse proxy with TLS would use it."""

import re
import subprocess
import sys

import httpx
import pytest

from frontend.forms.people import EVERYWHERE

PUBLIC = "https://comments.example.gov"


def test_the_deployment_checks_report_nothing(laptop):
    env = laptop.env | {"DOCKETSIFT_URL": PUBLIC}
    command = [sys.executable, "-m", "django", "check", "--deploy"]
    command.append("--settings=annotator.site.settings")
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.stdout + done.stderr == "System check identified no issues (0 silenced).\n"


def test_links_forms_and_the_health_check_work_behind_a_proxy(laptop):
    laptop.env["DOCKETSIFT_URL"] = PUBLIC
    laptop.serve()
    link, cookies = laptop.sign_in_link(), {}

    def proxy(url, form=None, host="comments.example.gov", origin=PUBLIC):
        assert url.startswith(PUBLIC)
        headers = {"Host": host, "Origin": origin}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        if form is not None:
            form = form | {"csrfmiddlewaretoken": cookies["docketsift_csrf"]}
        method, local = "GET" if form is None else "POST", url.replace(PUBLIC, laptop.url)
        reply = httpx.request(method, local, data=form, headers=headers, trust_env=False)
        for cookie in reply.headers.get_list("Set-Cookie"):
            assert "Secure" in cookie
            cookies.update([cookie.split(";")[0].split("=", 1)])
        return reply

    assert "max-age" in proxy(link).headers["Strict-Transport-Security"]
    assert proxy(link, {}).headers["Location"] == "/"
    form = {"name": "analyst", "role": "analyst", "docket": EVERYWHERE}
    assert proxy(f"{PUBLIC}/people/", form, origin="https://x.example").status_code == 403
    # Some proxies send their upstream's host, and not the public one.
    page = proxy(f"{PUBLIC}/people/", form, host=f"127.0.0.1:{laptop.port}")
    assert re.search(rf"{PUBLIC}/sign-in/\w+/", page.text)


@pytest.mark.parametrize(
    "variables", [{"CLIENT_ID": "id"}, {"CLIENT_ID": "id", "ISSUER": "http://sso.example.gov"}]
)
def test_single_sign_on_that_is_half_set_up_or_unencrypted_stops_the_start(laptop, variables):
    laptop.env |= {f"DOCKETSIFT_OIDC_{name}": value for name, value in variables.items()}
    done = laptop.attempt("user", "link", "nobody")
    assert done.returncode and "DOCKETSIFT_OIDC_ISSUER" in done.stderr
