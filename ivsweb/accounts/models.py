from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models

# Usernames are public, so they must not be email addresses.
USERNAME_VALIDATORS = [RegexValidator(r"^[\w.-]+\Z", "Use only letters, digits and . - _ in a username.")]


class User(AbstractUser):
    pass


class Allowance(models.Model):
    """How often something was done in one window of time."""

    key = models.CharField(max_length=200)
    ends_at = models.DateTimeField(db_index=True)
    used = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "ends_at"], name="one_allowance_a_window")]

    def __str__(self) -> str:
        return self.key
