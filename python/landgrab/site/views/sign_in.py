"""Signing in and out. Django does the work on passwords and sessions."""

from __future__ import annotations

import secrets

from django.conf import settings
from django.contrib.auth import views as auth
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from landgrab.site.access import admits_visitors, route
from landgrab.site.accounts import digest_of
from landgrab.site.errors import Refusal
from landgrab.site.models import Account

MOST_TRIES = 10
TRIES_SECONDS = 300


@route("", "home", "anyone")
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("staff" if request.user.is_staff else "editor")
    return redirect("standings" if admits_visitors() else "sign-in")


@route("sign-in/", "sign-in", "anyone", "GET POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    name = Account.normalize_username(request.POST.get("username", "").strip())
    key = f"tries-{digest_of(name)}"
    if request.method == "POST":
        cache.add(key, 0, TRIES_SECONDS)
        if cache.incr(key) > MOST_TRIES:
            raise Refusal("There were too many wrong passwords. Try again in five minutes.", 429)
    response = auth.LoginView.as_view(template_name="sign_in.html")(request)
    if response.status_code == 302:
        cache.delete(key)
    return response


@route("sign-out/", "sign-out", "member", "POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    return auth.LogoutView.as_view()(request)


@route("welcome/<uidb64>/<token>/", "welcome", "anyone", "GET POST")
def welcome(request: HttpRequest, uidb64: str, token: str) -> HttpResponse:
    return auth.PasswordResetConfirmView.as_view(
        template_name="welcome.html",
        post_reset_login=True,
        post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
        success_url=reverse("home"),
    )(request, uidb64=uidb64, token=token)


@route("account/", "account", "student", "GET POST")
def account(request: HttpRequest) -> HttpResponse:
    token = None
    if request.method == "POST":
        token = secrets.token_urlsafe(32)
        Account.objects.filter(pk=request.user.pk).update(token_digest=digest_of(token))
    teammates = Account.objects.filter(team=request.user.team)
    context = {"token": token, "url": settings.SITE_URL, "teammates": teammates}
    return render(request, "account.html", context)
