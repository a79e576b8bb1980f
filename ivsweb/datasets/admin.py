from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from ivsweb.admin import ReadOnlyAdmin
from ivsweb.datasets.models import Dataset


@admin.register(Dataset)
class DatasetAdmin(ReadOnlyAdmin):
    list_display = fields = ("name", "collection", "size", "checksum")
    list_filter = ["collection"]
    search_fields = ["name"]
    actions = ["start_run"]

    @admin.action(description="Start a reference run on the selected datasets")
    def start_run(self, request: HttpRequest, datasets: QuerySet[Dataset]) -> HttpResponse:
        return redirect(reverse("admin:runs_run_add", query={"datasets": [each.name for each in datasets]}))
