"""Testing the connection to an LMS, with no student's data."""

from dataclasses import dataclass

from django.utils.translation import gettext
from jwcrypto.common import JWException
from jwcrypto.jwk import JWKSet

from grader.models import Platform, Trouble
from grader.services.lms import requesting
from grader.services.lms.class_lists import MEMBERS_SCOPE
from grader.services.lms.requesting import LmsError
from grader.services.lms.sending import COLUMN_SCOPE, SCORE_SCOPE


@dataclass(frozen=True)
class ConnectionCheck:
    subject: str
    error: LmsError | None


def run(platform: Platform) -> list[ConnectionCheck]:
    """To give a token, the LMS must fetch our keys, so this tries both directions."""
    checks = [ConnectionCheck(gettext("The LMS's keys can be read"), _read_keys(platform))]
    services = {
        gettext("It lets Facet Grader send grades"): [SCORE_SCOPE, COLUMN_SCOPE],
        gettext("It lets Facet Grader read class lists"): [MEMBERS_SCOPE],
    }
    for subject, scopes in services.items():
        checks.append(ConnectionCheck(subject, _get_token(platform, scopes)))
    return checks


def _read_keys(platform: Platform) -> LmsError | None:
    try:
        with requesting.asking(), requesting.LmsSession() as session:
            key_set = JWKSet.from_json(session.get(platform.key_set_url).text)
    except LmsError as error:
        return error
    except JWException:
        return LmsError(Trouble.UNEXPECTED)
    return None if key_set["keys"] else LmsError(Trouble.UNEXPECTED)


def _get_token(platform: Platform, scopes: list[str]) -> LmsError | None:
    connector = requesting.Connector(platform)
    connector.forget_token(scopes)
    try:
        with requesting.asking():
            connector.get_access_token(scopes)
    except LmsError as error:
        return error
    return None
