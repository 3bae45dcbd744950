"""Accounts and teams follow the league's roster."""

from __future__ import annotations

import csv
import hashlib
import io
import re
from collections import defaultdict
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse, set_script_prefix
from django.utils.http import urlsafe_base64_encode

from landgrab.site.errors import Refusal
from landgrab.site.models import Account, Team


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def match_teams(members: dict[str, list[str]]) -> dict[str, Team]:
    """A team stays itself if it keeps its students, or else its name and one of them."""
    known = list(Team.objects.order_by("on_roster", "pk"))
    by_members = {tuple(team.members): team for team in known}
    teams = {name: by_members[(*ids,)] for name, ids in members.items() if (*ids,) in by_members}
    taken = {team.pk for team in teams.values()}
    by_name = {team.name: team for team in known if team.pk not in taken}
    for name, ids in members.items():
        team = teams.get(name) or by_name.get(name)
        if team is None or set(ids).isdisjoint(team.members):
            team = Team()
        if (team.name, team.members, team.on_roster) != (name, ids, True):
            team.name, team.members, team.on_roster = name, ids, True
            team.save()
        teams[name] = team
    Team.objects.exclude(pk__in=[team.pk for team in teams.values()]).update(on_roster=False)
    return teams


@transaction.atomic
def follow_roster() -> None:
    students = settings.COURSE.students
    members = defaultdict(list)
    for student in sorted(students, key=lambda student: student["id"]):
        members[student["team"]].append(student["id"])
    teams = match_teams(members)
    accounts = {account.username: account for account in Account.objects.all()}
    for student in students:
        account = accounts.pop(student["id"], None) or Account(
            username=student["id"], password=make_password(None)
        )
        wanted = (student["name"], teams[student["team"]].pk, True)
        if not account.is_staff and (account.name, account.team_id, account.is_active) != wanted:
            account.name, account.team_id, account.is_active = wanted
            account.save()
    left = [account.pk for account in accounts.values() if not account.is_staff]
    Account.objects.filter(pk__in=left).update(is_active=False, team=None)


def staff_account(name: str) -> Account:
    if not re.fullmatch(r"\w[\w.@+-]{0,149}", name):
        raise Refusal("a staff name has letters, digits and . @ + - _")
    account: Account
    account, _ = Account.objects.get_or_create(
        username=name, defaults={"name": name, "is_staff": True}
    )
    if not account.is_staff:
        raise Refusal(f"{name} is a student's id")
    return account


def invitations(student: str | None = None, staff: str | None = None) -> str:
    """A CSV file of links. Naming one person ends their password, sessions, token and links."""
    chosen = Account.objects.filter(is_active=True, is_staff=False).select_related("team")
    if staff is not None:
        chosen = [staff_account(staff)]
    elif student is not None:
        chosen = chosen.filter(username=student)
    if not chosen:
        raise Refusal(f"the roster has no student {student or ''}".strip())
    set_script_prefix(settings.FORCE_SCRIPT_NAME or "/")
    table = io.StringIO()
    rows = csv.writer(table, lineterminator="\n")
    rows.writerow(["id", "name", "team", "link"])
    for account in chosen:
        if student or staff:
            account.set_unusable_password()
            account.token_digest = ""
            account.save()
        who = urlsafe_base64_encode(str(account.pk).encode())
        path = reverse("welcome", args=[who, default_token_generator.make_token(account)])
        cells = [account.username, account.name, account.team.name if account.team else ""]
        # A spreadsheet would run such text as a formula.
        cells = [re.sub(r"^(?=[=+\-@\t\r])", "'", cell) for cell in cells]
        rows.writerow([*cells, urljoin(settings.SITE_URL, path)])
    return table.getvalue()
