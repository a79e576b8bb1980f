from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ivsweb.admin import ReadOnlyAdmin
from ivsweb.submissions import services
from ivsweb.submissions.models import Entry


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ["algorithm", "owner", "collection", "origin", "status", "created_at"]
    fields = [*Entry.DETAILS, "owner", "collection", "origin", "status", "created_at"]
    list_filter = ["origin", "collection"]
    list_select_related = ["owner", "collection", "job"]
    search_fields = ["algorithm", "owner__username"]
    actions = ["withdraw"]

    @admin.action(description="Withdraw the selected entries")
    def withdraw(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        for entry in entries:
            services.withdraw(entry)
        self.message_user(request, "The entries are off the leaderboard.")
