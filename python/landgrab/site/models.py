"""What the site owns: accounts, drafts, queued work and released marks."""

from __future__ import annotations

import secrets
from pathlib import Path

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class Team(models.Model):
    """It keeps its drafts and games when the league gives it another name."""

    name = models.TextField()
    members = models.JSONField(default=list)
    on_roster = models.BooleanField(default=True)


class Account(AbstractBaseUser):
    username = models.CharField("student id or staff name", max_length=254, unique=True)
    name = models.TextField(default="")
    team = models.ForeignKey(Team, models.PROTECT, null=True)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    token_digest = models.CharField(max_length=64, default="", db_index=True)

    USERNAME_FIELD = "username"
    objects = BaseUserManager()


class Draft(models.Model):
    team = models.OneToOneField(Team, models.PROTECT)
    files = models.JSONField()
    revision = models.IntegerField()
    author = models.ForeignKey(Account, models.PROTECT)


def new_code() -> str:
    return secrets.token_hex(8)


class Job(models.Model):
    """Work for the program. The code of a submission's job is its receipt."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    kind = models.CharField(max_length=16)
    title = models.TextField()
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="jobs")
    rivals = models.ManyToManyField(Team, related_name="challenges")
    is_public = models.BooleanField(default=False)
    # waiting, running, done or failed.
    state = models.CharField(max_length=8, default="waiting", db_index=True)
    arrived = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(default=timezone.now)
    request = models.JSONField(default=dict)
    result = models.JSONField(default=dict)
    error = models.TextField(default="")
    error_for_staff = models.TextField(default="")

    @property
    def folder(self) -> Path:
        return Path(settings.SITE_FOLDER, "jobs", self.code)

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "running")


class File(models.Model):
    """A job's input. It is in the database, so that one transaction stores it with its receipt."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="files")
    name = models.TextField()
    contents = models.BinaryField()


class Grading(models.Model):
    name = models.TextField(unique=True)
    result = models.JSONField()
    is_released = models.BooleanField(default=False)


class Dispute(models.Model):
    grading = models.ForeignKey(Grading, models.PROTECT)
    student = models.ForeignKey(Account, models.PROTECT)
    time = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    answer = models.TextField(default="")


class Switch(models.Model):
    """A setting of the site that is on, such as `visitors`."""

    name = models.CharField(max_length=32, primary_key=True)
