import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ivsweb.settings")
app = Celery("ivsweb", include=["ivsweb.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
