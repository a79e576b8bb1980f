from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ivsweb.admin import ReadOnlyAdmin
from ivsweb.forms import refusals_as_messages
from ivsweb.sharing import services
from ivsweb.sharing.models import Contribution


@admin.register(Contribution)
class ContributionAdmin(ReadOnlyAdmin):
    list_display = ["name", "owner", "status", "created_at"]
    fields = [*Contribution.DETAILS, "owner", "status", "dataset", "notes"]
    list_select_related = ["owner", "job", "dataset__collection"]
    actions = ["approve", "decline"]

    @admin.action(description="Approve and publish the selected datasets")
    def approve(self, request: HttpRequest, contributions: QuerySet[Contribution]) -> None:
        for contribution in contributions:
            with refusals_as_messages(request):
                services.approve(contribution)
                self.message_user(
                    request, f"{contribution} is published, and its reference runs have started."
                )

    @admin.action(description="Decline the selected datasets")
    def decline(self, request: HttpRequest, contributions: QuerySet[Contribution]) -> None:
        for contribution in contributions:
            with refusals_as_messages(request):
                services.decline(contribution)
                self.message_user(request, f"{contribution} is declined.")
