"""lti1p3platform's abstract classes, filled in for Flask and a `SampleCourse`."""

from datetime import datetime
from typing import Any

import flask
from lti1p3platform.exceptions import LineItemNotFoundException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService

from benchmarks.sample_lms.school import Record, SampleCourse

LARGEST_PAGE = 50  # As in Canvas.
_LAUNCH_FORM = """<!DOCTYPE html><title>Launching</title>
<form method="post" action="{{ launch_url }}">
<input type="hidden" name="id_token" value="{{ id_token }}">
<input type="hidden" name="state" value="{{ state }}">
</form><script>document.forms[0].submit()</script>"""


class PlatformSettings(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, **options: Any) -> None:
        self._registration = options["registration"]

    def get_registration_by_params(self, **options: Any) -> Any:
        return self._registration


class FlaskRequest(Request):
    def build_metadata(self, request: flask.Request) -> Record:
        query: Record = request.args.to_dict()
        if "page" in query:
            query["page"] = int(query["page"])  # The library adds one to it.
        return {
            "method": request.method,
            "form_data": request.form.to_dict(),
            "get_data": query,
            "headers": request.headers,
            "json": request.get_json(silent=True),
        }


class LoginStarter(OIDCLoginAbstract):
    def set_lti_message_hint(self, **options: Any) -> None:
        self._lti_message_hint = options["hint"]

    def get_redirect(self, url: str) -> Any:
        return flask.redirect(url)


class Launcher(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data: Record, **options: Any) -> str:
        return flask.render_template_string(_LAUNCH_FORM, **launch_data)


class MembersService(NamesRoleProvisioningService):
    def __init__(self, settings: PlatformSettings, course: SampleCourse, url: str) -> None:
        super().__init__(FlaskRequest(flask.request), settings, url)
        self._course = course

    def get_context_by_id(self) -> Any:
        return Context("sample", "sample", self._course.title)

    def get_member_data_page(self, page: int = 1, limit: str = "", **filters: Any) -> Record:
        size = min(int(limit or LARGEST_PAGE), LARGEST_PAGE)
        members = [dict(member) for member in self._course.members.values()]
        return {"content": members[(page - 1) * size : page * size], "has_next": page * size < len(members)}


class GradesService(AssignmentsGradesService):
    def __init__(self, settings: PlatformSettings, course: SampleCourse, url: str) -> None:
        super().__init__(FlaskRequest(flask.request), settings, url)
        self._course = course
        self._url = url

    def find_lineitems(self, **filters: Any) -> Record:
        return {"content": [self.find_lineitem(column) for column in self._course.columns], "has_next": False}

    def find_lineitem(self, line_item_id: str) -> Record:
        if line_item_id not in self._course.columns:
            raise LineItemNotFoundException
        return self._course.columns[line_item_id] | {"id": column_url(self._url, line_item_id)}

    def create_lineitem(self, creation_data: Record) -> Record:
        return self.find_lineitem(self._course.add_column(creation_data))

    def update_score(self, line_item_id: str, score: Record) -> Any:
        self.find_lineitem(line_item_id)
        if score["userId"] not in self._course.members:
            return UpdateScoreStatus.NOTAPPLIED
        with self._course.lock:
            earlier = self._course.scores.get((line_item_id, score["userId"]))
            if earlier and _second_of(earlier) >= _second_of(score):
                return UpdateScoreStatus.OLD_TIMESTAMP
            self._course.scores[line_item_id, score["userId"]] = score
            self._course.received.append(score)
        return UpdateScoreStatus.SUCCESS

    def _not_offered(self, *arguments: Any, **options: Any) -> Any:
        flask.abort(405)

    update_lineitem = delete_lineitem = get_results = _not_offered


def column_url(columns_url: str, column_id: str) -> str:
    return f"{columns_url}/{column_id}?type_id=1"  # Moodle's have a query too.


def as_flask_reply(reply: Any) -> flask.Response:
    """As the library's own wrapper for Django does."""
    result = reply.result or {}
    response = flask.jsonify(result.get("content", result) if reply.code < 300 else {"error": reply.message})
    response.status_code = reply.code
    response.content_type = reply.media_type
    if result.get("next"):
        response.headers["Link"] = generate_next_link(result["next"])
    return response


def _second_of(score: Record) -> int:
    """Moodle's rule, which is the strictest."""
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())
