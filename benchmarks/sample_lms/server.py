"""The sample LMS's addresses. It is at localhost, so to a browser 127.0.0.1 is another site."""

import logging
import threading
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

import flask
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from lti1p3platform.exceptions import LtiException
from lti1p3platform.registration import Registration
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.serving import make_server

from benchmarks.sample_lms import protocol
from benchmarks.sample_lms.protocol import as_flask_reply
from benchmarks.sample_lms.school import Record, SampleCourse

CHOOSING = "choosing"  # In place of a link's id, for deep linking.
MENU = "menu"  # A link in the course's menu.
REGISTRATION_TOKEN = "sample-registration-token"

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PAGE = """<!DOCTYPE html><html lang="en"><title>Sample LMS</title><h1>Sample LMS</h1>
<iframe title="Tool" name="tool" src="{{ framed }}" width="900" height="640"></iframe>
<script>addEventListener("message", (event) => { document.title = event.data.subject })</script>"""


@cache
def key_pair(name: str) -> tuple[str, str]:
    """The private key, then the public one."""
    return generate_key_pair(2048)


@cache
def _loaded(private_pem: str) -> Any:
    """Loading a key takes longer than signing with it."""
    return load_pem_private_key(private_pem.encode(), password=None)


@cache
def _published_key() -> Any:
    return Registration.get_jwk(key_pair("lms")[1])


class SampleLms:
    def __init__(self) -> None:
        self.courses = {"biology": SampleCourse("Sample biology")}
        self.client_id = "sample-client"
        self.deployment = "sample-deployment"
        self.tool: Record = {}  # As the tool registered itself.
        self.tool_keys: Record | None = None  # For a tool that is not served.
        # What a test can spoil. `interfere` may answer a service's request itself, or call the service.
        self.claims: Record = {}
        self.token_seconds = 60
        self.signing_key = key_pair("lms")[0]
        self.interfere: Callable[[Callable[[], Any]], Any] = lambda serve: serve()

        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        self._server = make_server("127.0.0.1", 0, self._app(), threaded=True)
        self.url = f"http://localhost:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def course(self) -> SampleCourse:
        return self.courses["biology"]

    def details(self) -> dict[str, str]:
        """What an admin would paste."""
        return {
            "name": "Sample LMS",
            "origins": self.url,
            "newcomers": "teacher",
            "issuer": self.url,
            "client_id": self.client_id,
            "deployments": self.deployment,
            "auth_url": f"{self.url}/auth",
            "token_url": f"{self.url}/token",
            "key_set_url": f"{self.url}/keys",
        }

    def add_tool(self, site: str) -> None:
        """As an admin would by hand."""
        self.tool = {
            "initiate_login_uri": f"{site}/lti/login/",
            "redirect_uris": [f"{site}/lti/launch/"],
            "jwks_uri": f"{site}/lti/keys/",
        }

    def link(self, user_id: str, link_id: str, course: str = "biology") -> str:
        return f"{self.url}/open?" + urlencode({"user": user_id, "hint": f"{course} {link_id}"})

    def registering(self, invitation: str) -> str:
        given = {
            "openid_configuration": f"{self.url}/configuration",
            "registration_token": REGISTRATION_TOKEN,
        }
        return f"{invitation}?{urlencode(given)}"

    def framing(self, address: str) -> str:
        return f"{self.url}/page?" + urlencode({"source": address})

    def _app(self) -> flask.Flask:
        app = flask.Flask(__name__)
        pages: dict[str, Callable[..., Any]] = {
            "/page": lambda: flask.render_template_string(_PAGE, framed=flask.request.args["source"]),
            "/configuration": self._configuration,
            "/register": self._register,
            "/keys": lambda: {"keys": [_published_key()]},
            "/open": self._open,
            "/auth": self._launch,
            "/<course>/chosen": self._take_chosen_link,
        }
        services: dict[str, Callable[..., Any]] = {
            "/token": self._token,
            "/<course>/members": self._members,
            "/<course>/columns": self._columns,
            "/<course>/columns/<column>/scores": self._scores,
        }
        for path, service in services.items():
            pages[path] = self._open_to_interference(service)
        for path, view in pages.items():
            app.add_url_rule(path, path, view, methods=["GET", "POST"])
        return app

    def _open_to_interference(self, service: Callable[..., Any]) -> Callable[..., Any]:
        return lambda **parts: self.interfere(lambda: service(**parts))

    def _settings(self, signing_key: str = "") -> protocol.PlatformSettings:
        registration = Registration()
        registration.set_iss(self.url).set_client_id(self.client_id).set_deployment_id(self.deployment)
        registration.set_platform_private_key(_loaded(signing_key or key_pair("lms")[0]))
        registration.set_platform_public_key(key_pair("lms")[1])
        registration.set_oidc_login_url(self.tool["initiate_login_uri"])
        registration.set_launch_url(self.tool["redirect_uris"][0])
        registration.set_deeplink_launch_url(self.tool["redirect_uris"][0])
        registration.set_tool_key_set_url(self.tool["jwks_uri"]).set_tool_key_set(self.tool_keys)
        # So that a launch which is signed with another key still names the right one.
        registration.get_kid = lambda: _published_key()["kid"]
        return protocol.PlatformSettings(registration=registration)

    def _configuration(self) -> Record:
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/auth",
            "token_endpoint": f"{self.url}/token",
            "jwks_uri": f"{self.url}/keys",
            "registration_endpoint": f"{self.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": "sample"},
        }

    def _register(self) -> Any:
        if flask.request.headers.get("Authorization") != f"Bearer {REGISTRATION_TOKEN}":
            return {"error": "invalid_token"}, 401
        self.tool = flask.request.get_json()
        own = {"client_id": self.client_id, _TOOL: self.tool[_TOOL] | {"deployment_id": self.deployment}}
        return self.tool | own

    def _open(self) -> Any:
        starter = protocol.LoginStarter(flask.request, self._settings())
        starter.set_lti_message_hint(hint=flask.request.args["hint"])
        return starter.initiate_login(flask.request.args["user"])

    def _launch(self) -> Any:
        if flask.request.args["redirect_uri"] not in self.tool["redirect_uris"]:
            flask.abort(400)
        context, link_id = flask.request.args["lti_message_hint"].split()
        course = self.courses[context]
        member = course.members[flask.request.args["login_hint"]]
        launcher = protocol.Launcher(protocol.FlaskRequest(flask.request), self._settings(self.signing_key))
        launcher.set_id_token_expiration(self.token_seconds)
        launcher.set_user_data(member["user_id"], member["roles"], member.get("name"), member.get("email"))
        launcher.set_launch_context_claim(context, context_title=course.title)
        launcher.set_nrps(f"{self.url}/{context}/members")
        link = course.links.get(link_id, {})
        columns_url = f"{self.url}/{context}/columns"
        launcher.set_ags(
            columns_url, protocol.column_url(columns_url, link["column"]) if "column" in link else None
        )
        if link_id == CHOOSING:
            launcher.set_dl(f"{self.url}/{context}/chosen")
        else:
            launcher.set_resource_link_claim(link_id, title=link.get("title"))
            launcher.set_custom_parameters_claim(link.get("custom", {}))
        launcher.set_extra_claims(self.claims)
        return launcher.lti_launch()

    def _take_chosen_link(self, course: str) -> str:
        (item,) = self._settings().validate_deeplinking_resp(flask.request.form.to_dict())
        link_id = self.courses[course].add_link(item)
        return f"<!DOCTYPE html><title>Added</title><p>Added {link_id}"

    def _token(self) -> Any:
        try:
            return self._settings().get_access_token(flask.request.form.to_dict())
        except LtiException:
            return {"error": "invalid_client"}, 400

    def _members(self, course: str) -> flask.Response:
        service = protocol.MembersService(
            self._settings(), self.courses[course], f"{self.url}/{course}/members"
        )
        return as_flask_reply(service.handle_resp(service.handle_get_members))

    def _grades(self, course: str) -> protocol.GradesService:
        return protocol.GradesService(self._settings(), self.courses[course], f"{self.url}/{course}/columns")

    def _columns(self, course: str) -> flask.Response:
        service = self._grades(course)
        is_new = flask.request.method == "POST"
        return as_flask_reply(
            service.handle_resp(service.handle_create_lineitem if is_new else service.handle_get_lineitems)
        )

    def _scores(self, course: str, column: str) -> flask.Response:
        service = self._grades(course)
        return as_flask_reply(service.handle_resp(service.handle_update_score, line_item_id=column))
