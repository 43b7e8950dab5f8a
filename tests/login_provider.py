"""oidc-provider-mock on loopback, with a record of what it was sent and a way to spoil its replies."""

import json
import threading
from functools import cache

import flask
import jinja2
import oidc_provider_mock
import requests
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from joserfc.jwk import RSAKey
from oidc_provider_mock._app import OpenIDCode
from werkzeug.serving import WSGIRequestHandler, make_server

# The mock was written for an earlier Authlib, whose server classes had other names for these four things.
# The product uses neither class.
FlaskOAuth2Request.redirect_uri = property(lambda request: request.payload.redirect_uri)
FlaskOAuth2Request.data = property(lambda request: request.payload.data)
OpenIDCode.get_client_claims = lambda grant, _: {"iss": grant.get_jwt_config(None)["iss"]}
OpenIDCode.resolve_client_private_key = lambda grant, _: _imported_key(
    json.dumps(grant.get_jwt_config(None)["key"])
)


@cache
def _imported_key(text):
    """Checking a private key takes longer than all the rest of a sign-in."""
    return RSAKey.import_key(json.loads(text))


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class LoginProvider:
    def __init__(self, certificate=None):
        self.received = []
        self.rewrites = {}  # For a path, a function from the reply's JSON to another reply.
        app = oidc_provider_mock.app(require_client_registration=True, require_nonce=True)
        # Its own frame takes a style sheet from another host.
        frame = jinja2.DictLoader({"_base.html": "{% block content %}{% endblock %}"})
        app.jinja_loader = jinja2.ChoiceLoader([frame, app.jinja_loader])
        app.after_request(self._record_and_rewrite)
        self.server = make_server("127.0.0.1", 0, app, True, request_handler=_Quiet, ssl_context=certificate)
        self.issuer = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def register(self, redirect_address, method="client_secret_basic"):
        """Returns what an admin types."""
        wanted = {"redirect_uris": [redirect_address], "token_endpoint_auth_method": method}
        client = requests.post(f"{self.issuer}/oauth2/clients", json=wanted).json()
        return {"issuer": self.issuer, "client_id": client["client_id"], "secret": client["client_secret"]}

    def set_claims(self, subject, **claims):
        requests.put(f"{self.issuer}/users/{subject}", json=claims).raise_for_status()

    def sent_to(self, path):
        return [values for asked, values in self.received if asked == path]

    def _record_and_rewrite(self, reply):
        path = flask.request.path
        self.received.append((path, flask.request.values.to_dict()))
        if path in self.rewrites:
            return flask.make_response(self.rewrites[path](reply.json))
        return reply
