from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    """An admin, a teacher or both. Being an admin gives no sight of students' work."""

    username = models.CharField(
        gettext_lazy("username"),
        max_length=150,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": gettext_lazy("User with this Username already exists.")},
    )
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    is_active = models.BooleanField(default=True)
    is_admin = models.BooleanField(default=False)
    is_teacher = models.BooleanField(default=True)
    may_author = models.BooleanField(default=False)
    hides_names = models.BooleanField(default=False)
    language = models.CharField(max_length=2, blank=True)  # Of the pages. Empty leaves it to the browser.
    # Each login holds a copy, so a new stamp ends them all for good.
    login_stamp = models.CharField(max_length=32, blank=True)
    # The one link that can set the password.
    link_digest = models.CharField(max_length=64, blank=True)
    link_made_at = models.DateTimeField(null=True)
    notices = models.TextField(blank=True)  # One to a line, for the next page that the person opens.

    objects = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = [Lower("username")]
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message=gettext_lazy("That username is taken."),
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username

    @property
    def can_author(self) -> bool:
        return self.is_admin or self.may_author

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.login_stamp


class ApiToken(models.Model):
    """Only its digest is stored. It can do what its owner can."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
