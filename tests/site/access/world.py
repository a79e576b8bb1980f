"""A site with one of everything that some people may see and others may not."""

from contextlib import contextmanager
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.contrib.contenttypes.models import ContentType
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from knox.models import AuthToken

from ivsweb.accounts.models import User
from ivsweb.accounts.tokens import create_token
from ivsweb.datasets.models import Collection, Dataset
from ivsweb.jobs import leases, queueing
from ivsweb.jobs.models import Job
from ivsweb.operations.preparing import stock
from ivsweb.rounds.services import close_round, open_round
from ivsweb.runs.services import start_run
from ivsweb.sharing.services import approve, contribute
from ivsweb.submissions.models import Entry
from ivsweb.submissions.services import withdraw
from tests.support.live import PASSWORD
from tests.support.samples import shared_zip
from tests.support.site import enter, selections_on, work

ROLES = ("anonymous", "stranger", "owner", "staff", "admin")


@dataclass
class World:
    """R1 is closed and R2 is open. `Pending` awaits approval and `Approved` has it."""

    ids: dict  # what paths name in braces
    sessions: dict
    tokens: dict

    def client(self, role, by_token=False, **options):
        """A new client each time, so that no cookie passes from one request to the next."""
        if role == "anonymous":
            return Client(**options)
        if by_token:
            return Client(headers={"Authorization": f"Bearer {self.tokens[role]}"}, **options)
        client = Client(**options)
        client.cookies["sessionid"] = self.sessions[role]
        return client


@contextmanager
def undone():
    """Whatever happens inside leaves no trace in the database."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def build_world():
    suite = stock()
    users = {"admin": User.objects.get(is_superuser=True)}
    for role in ("stranger", "owner", "staff"):
        email = f"{role}@example.org"
        users[role] = User.objects.create_user(role, email, PASSWORD, is_staff=role == "staff")
        EmailAddress.objects.create(user=users[role], email=email, primary=True)
    tokens = {role: create_token(user) for role, user in users.items()}
    owner = users["owner"]

    ids = _compete(suite, "", users)
    ids |= _compete(Collection.objects.get(slug="R1"), "closed_", users)
    close_round(Collection.objects.get(slug="R1"))
    ids |= _compete(open_round(), "blind_", users)
    ids |= _mishaps(suite, owner) | _share(owner)
    ids |= {
        "round": Collection.objects.get(slug="R2").pk,
        "dataset": Dataset.objects.get(name="R2-AR1").pk,
        "job": Entry.objects.get(pk=ids["failed"]).job_id,
        "user": owner.pk,
        "email": EmailAddress.objects.get(user=owner).pk,
        "digest": AuthToken.objects.get(user=owner).digest,
        "entry_type": ContentType.objects.get_for_model(Entry).pk,
    }
    return World(ids, {role: _session(user) for role, user in users.items()}, tokens)


def _compete(collection, prefix, users):
    """The owner's entry, the stranger's, and a reference run."""
    entry = enter(users["owner"], selections_on(collection), ordered=True)
    rival = enter(users["stranger"], selections_on(collection, lambda each: each.relevant[:1]), "Theirs")
    run = start_run("pcis", collection.datasets.exclude(name="Miller"), started_by=users["staff"])
    work()
    found = {"entry": entry.pk, "rival": rival.pk, "run": run.pk, "run_entry": run.entry_id}
    return {prefix + name: pk for name, pk in found.items()}


def _mishaps(suite, owner):
    withdrawn, failed = (enter(owner, selections_on(suite), name) for name in ("Regretted", "Unlucky"))
    withdraw(withdrawn)
    failed.scorecards.all().delete()
    Entry.objects.filter(pk=failed.pk).update(scored_at=None)
    leases.fail(Job.objects.filter(pk=failed.job_id), "The worker died.")
    return {"withdrawn": withdrawn.pk, "failed": failed.pk}


def _share(owner):
    details = {"relevant": "rain", "description": "A toy catchment."}
    approved, pending = (
        contribute(owner, SimpleUploadedFile("toy.zip", shared_zip()), details | {"name": name})
        for name in ("Approved", "Pending")
    )
    work()
    approved.refresh_from_db()
    approve(approved)
    half_done = approved.dataset.collection.entries.exclude(run=None).first().run
    queueing.cancel(Job.objects.filter(pk=half_done.jobs.first().pk))
    return {"approved": approved.pk, "pending": pending.pk, "half_done": half_done.pk}


def _session(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value
