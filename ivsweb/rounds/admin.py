from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ivsweb.admin import ReadOnlyAdmin
from ivsweb.forms import refusals_as_messages
from ivsweb.rounds import services
from ivsweb.rounds.models import Round


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin):
    list_display = fields = ("title", "created_at", "closed_at", "seed_sha256", "published_seed")
    actions = ["close"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return render(request, "rounds/open.html")
        with refusals_as_messages(request):
            return redirect(services.open_round())
        return redirect("admin:rounds_round_changelist")

    @admin.action(description="Close the selected round")
    def close(self, request: HttpRequest, rounds: QuerySet[Round]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            return render(request, "rounds/close.html", {"rounds": rounds})
        for each in rounds:
            with refusals_as_messages(request):
                services.close_round(each)
                self.message_user(request, f"{each} is closed. Its seed, truth and final ranking are public.")
        return None
