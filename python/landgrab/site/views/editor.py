"""The editor, with the team's one draft."""

from __future__ import annotations

import json
import re

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from landgrab.site import queue
from landgrab.site.access import route
from landgrab.site.course import Json
from landgrab.site.errors import Refusal
from landgrab.site.models import Draft, Team
from landgrab.site.views import games, submissions

DRAFT_MB = 1


def posted_files(request: HttpRequest) -> dict[str, bytes]:
    try:
        texts = json.loads(request.POST["files"])
        files = {name: text.encode() for name, text in texts.items()}
    except (KeyError, ValueError, AttributeError, RecursionError):
        raise Refusal("The request does not hold a draft's files.") from None
    queue.check_files(files, DRAFT_MB)
    return files


def draft_of(team: Team) -> Json:
    draft = Draft.objects.filter(team=team).select_related("author").first()
    if draft is None:
        return {"files": settings.COURSE.starter("python"), "revision": 0, "author": ""}
    return {"files": draft.files, "revision": draft.revision, "author": draft.author.name}


@route("editor/", "editor", "student")
def editor(request: HttpRequest) -> HttpResponse:
    course, team = settings.COURSE, request.user.team
    own = course.submissions_of(team.name)
    context = {
        "draft": draft_of(team),
        "has_codemirror": settings.HAS_CODEMIRROR,
        "earlier": [one for one in reversed(own) if one["outcome"] == "accepted"],
        **games.line_up_form(sparring_partners(), "random"),
    }
    return render(request, "editor.html", context)


def sparring_partners() -> list[str]:
    course = settings.COURSE
    references = [key for key, one in course.versions.items() if one["reference"] and one["active"]]
    return [*references, *course.built_in_bots]


@route("editor/draft/", "draft", "student", "GET POST")
def draft(request: HttpRequest) -> HttpResponse:
    """A save names the revision that it changes, and fails if that is no longer the last."""
    team = request.user.team
    if request.method == "GET":
        return JsonResponse(draft_of(team))
    files = {name: contents.decode() for name, contents in posted_files(request).items()}
    with transaction.atomic():
        stored = Draft.objects.filter(team=team).first() or Draft(team=team, revision=0)
        if files != stored.files:
            if request.POST.get("revision") != str(stored.revision):
                return JsonResponse(draft_of(team), status=409)
            stored.files, stored.author = files, request.user
            stored.revision += 1
            stored.save()
    return JsonResponse({"revision": stored.revision})


@route("editor/files/<source>/", "files", "student")
def files(request: HttpRequest, source: str) -> HttpResponse:
    """The files of a starter, or of one of the team's submissions."""
    if source in ("python", "cpp"):
        return JsonResponse({"files": settings.COURSE.starter(source)})
    found = submissions.files_of(request, source)
    queue.check_files(found, DRAFT_MB)
    try:
        return JsonResponse({"files": {name: data.decode() for name, data in found.items()}})
    except UnicodeDecodeError:
        raise Refusal("That submission has files that are not text.") from None


@route("editor/run/", "run", "student", "POST")
def run(request: HttpRequest) -> HttpResponse:
    seed = request.POST.get("seed", "").strip()
    if not re.fullmatch(r"(-?[0-9]{1,18})?", seed):
        raise Refusal("A seed is a whole number of up to 18 digits.")
    opponents, options = games.posted_line_up(request, sparring_partners())
    details = {
        "bots": [None, *map(games.bot_string, opponents)],
        "seats": [{"label": "draft", "team": request.user.team_id}, *games.seats_of(opponents)],
        "options": options,
        "seed": seed,
    }
    title = f"Run against {', '.join(opponents)}"
    job = queue.enqueue(request, "run", title, details, posted_files(request))
    return JsonResponse({"status": reverse("job-status", args=[job.code])})


@route("editor/submit/", "submit-draft", "student", "POST")
def submit_draft(request: HttpRequest) -> HttpResponse:
    job = submissions.hand_in(request, posted_files(request), "")
    return JsonResponse({"page": f"{reverse('submissions')}#{job.code}"})
