from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ivsweb.admin import ReadOnlyAdmin
from ivsweb.jobs import queueing
from ivsweb.jobs.models import Job


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "kind", "status", "attempts", "worker", "due_at", "finished_at", "error")
    list_filter = ["status", "kind"]
    actions = ["retry"]

    @admin.action(description="Retry the selected failed jobs")
    def retry(self, request: HttpRequest, jobs: QuerySet[Job]) -> None:
        self.message_user(request, f"{queueing.retry(jobs)} jobs are waiting again.")
