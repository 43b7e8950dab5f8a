"""What an LMS says in a launch and in a class list, as far as we use it."""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from grader.formats.students import MOST_KEY_CHARACTERS, FileStudent
from grader.models.lms import LONGEST_ADDRESS, LONGEST_ID
from grader.text import storable, tidy

LINK_PARAMETER = "facet_link"  # The custom parameter that holds a placement's key.

_LTI = "https://purl.imsglobal.org/spec/lti/claim/"
_ROLES = _LTI + "roles"
_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"


def _as_label(value: object) -> str:
    """Canvas gives null, or the name of a variable such as $Person.sourcedId, for what it does not know."""
    text = tidy(storable(str(value or "")))
    return "" if text.startswith("$") else text[:MOST_KEY_CHARACTERS]


def _as_text(value: object) -> str:
    return "" if value is None else storable(str(value))


Words = Annotated[str, BeforeValidator(_as_label)]
Id = Annotated[str, BeforeValidator(_as_text), Field(max_length=LONGEST_ID)]
Address = Annotated[str, BeforeValidator(_as_text), Field(max_length=LONGEST_ADDRESS)]


def _has_role(roles: list[str], name: str) -> bool:
    """In this course. Canvas also sends what someone is elsewhere, and Moodle's lists have short names."""
    return any(
        role in (name, f"{_IN_COURSE}#{name}") or role.startswith(f"{_IN_COURSE}/{name}#") for role in roles
    )


class Member(BaseModel):
    """A person in an LMS's course. Each field has a class list's name for it, then a launch's."""

    model_config = ConfigDict(hide_input_in_errors=True)

    subject: Id = Field(validation_alias=AliasChoices("user_id", "sub"), min_length=1)
    roles: list[str] = Field(validation_alias=AliasChoices("roles", _ROLES))
    status: Words = ""
    name: Words = ""
    given_name: Words = ""
    family_name: Words = ""
    email: Words = ""
    number: Words = Field(
        "", validation_alias=AliasChoices("lis_person_sourcedid", AliasPath(_LTI + "lis", "person_sourcedid"))
    )
    username: Words = Field(  # Moodle's.
        "", validation_alias=AliasChoices("ext_user_username", AliasPath(_LTI + "ext", "user_username"))
    )

    @model_validator(mode="after")
    def _join_names(self) -> "Member":
        self.name = self.name or f"{self.given_name} {self.family_name}".strip()[:MOST_KEY_CHARACTERS]
        return self

    @property
    def teaches(self) -> bool:
        return _has_role(self.roles, "Instructor")

    @property
    def learns(self) -> bool:
        is_active = self.status.lower() in ("", "active")
        return is_active and _has_role(self.roles, "Learner") and not self.teaches

    def to_file_student(self) -> FileStudent:
        """An LMS that is set to anonymous gives only the subject."""
        key = self.number or self.username or self.email or self.name or self.subject[:MOST_KEY_CHARACTERS]
        has_identifier = self.number or self.username or self.email
        name = self.name if has_identifier else key
        return FileStudent(key, id=self.number, username=self.username, email=self.email, name=name)


class LaunchMessage(Member):
    """Who launched, and what."""

    subject: Id = Field(validation_alias="sub", min_length=1)
    roles: list[str] = Field(validation_alias=_ROLES)
    kind: str = Field(validation_alias=_LTI + "message_type")
    deployment: Id = Field(validation_alias=_LTI + "deployment_id")
    context: Id = Field("", validation_alias=AliasPath(_LTI + "context", "id"))
    context_title: Words = Field("", validation_alias=AliasPath(_LTI + "context", "title"))
    resource_link: Id = Field("", validation_alias=AliasPath(_LTI + "resource_link", "id"))
    link_title: Words = Field("", validation_alias=AliasPath(_LTI + "resource_link", "title"))
    key: Id = Field("", validation_alias=AliasPath(_LTI + "custom", LINK_PARAMETER))
    members_url: Address = Field("", validation_alias=AliasPath(_MEMBERS, "context_memberships_url"))
    columns_url: Address = Field("", validation_alias=AliasPath(_GRADES, "lineitems"))
    column_url: Address = Field("", validation_alias=AliasPath(_GRADES, "lineitem"))
    grade_scopes: list[str] = Field([], validation_alias=AliasPath(_GRADES, "scope"))
    deep_linking: dict[str, Any] | None = Field(None, validation_alias=_DEEP_LINKING)
    return_url: Address = Field("", validation_alias=AliasPath(_DEEP_LINKING, "deep_link_return_url"))

    @property
    def is_deep_linking(self) -> bool:
        return self.kind == "LtiDeepLinkingRequest"

    @property
    def names_an_assignment(self) -> bool:
        """A link in the course's menu has neither."""
        return bool(self.key or self.column_url)
