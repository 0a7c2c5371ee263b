"""A small OpenID Connect provider on loopback, which signs in whoever `claims` describes."""

import base64
import hashlib
import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import ECKey

CLIENT_ID, CLIENT_SECRET = "docketsift", "a-secret"


def new_key():
    return ECKey.generate_key("P-256", {"kid": "one"})


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.key = self.signing_key = new_key()
        self.claims = {"sub": "subject-1", "email": "analyst@example.gov"}
        self.reply, self.requests = {}, {}

    def authorize(self, url):
        """Where the browser is sent back to."""
        asked, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex()
        self.requests[code] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def tokens(self, form, authorization):
        asked = self.requests.pop(form["code"], {})
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        if (
            asked.get("code_challenge") != base64.urlsafe_b64encode(digest).decode().rstrip("=")
            or asked["redirect_uri"] != form["redirect_uri"]
            or base64.b64decode(authorization.split()[1]).decode() != f"{CLIENT_ID}:{CLIENT_SECRET}"
        ):
            return {"error": "invalid_grant"}
        now = int(time.time())
        claims = dict(iss=self.issuer, aud=CLIENT_ID, iat=now, exp=now + 60, nonce=asked["nonce"])
        token = jwt.encode({"alg": "ES256", "kid": "one"}, claims | self.claims, self.signing_key)
        reply = {"access_token": "unused", "token_type": "Bearer", "id_token": token} | self.reply
        return {name: value for name, value in reply.items() if value is not None}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = self.server.issuer
        if self.path.startswith("/authorize"):
            self.send_response(302)
            self.send_header("Location", self.server.authorize(self.path))
            self.end_headers()
        elif self.path == "/keys":
            self.send({"keys": [self.server.key.as_dict(private=False)]})
        else:
            self.send(
                {
                    "issuer": issuer,
                    "authorization_endpoint": f"{issuer}/authorize",
                    "token_endpoint": f"{issuer}/token",
                    "jwks_uri": f"{issuer}/keys",
                    "id_token_signing_alg_values_supported": ["ES256"],
                }
            )

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.send(self.server.tokens(form, self.headers["Authorization"]))

    def send(self, reply):
        self.send_response(400 if "error" in reply else 200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def running_provider():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
