import runpy

import pytest
from django.core import mail

from ivsweb.settings import services


@pytest.fixture
def mailer_for(monkeypatch, settings):
    def configure(url):
        monkeypatch.setenv("EMAIL_URL", url)
        settings.MAILERS = runpy.run_path(services.__file__)["MAILERS"]
        return mail.mailers["default"]

    return configure


@pytest.mark.parametrize(
    ("scheme", "port", "tls", "ssl"),
    [("smtp", 25, False, False), ("smtp+tls", 587, True, False), ("smtp+ssl", 465, False, True)],
)
def test_the_address_sets_the_server_the_account_and_the_encryption(mailer_for, scheme, port, tls, ssl):
    mailer = mailer_for(f"{scheme}://bench:p%40ss@mail.example.org")
    assert (mailer.host, mailer.port) == ("mail.example.org", port)
    assert (mailer.username, mailer.password) == ("bench", "p@ss")
    assert (mailer.use_tls, mailer.use_ssl) == (tls, ssl)


def test_without_a_server_mail_goes_to_the_data_folder(mailer_for, settings):
    mailer_for("").send_messages([mail.EmailMessage("Reset", "A link", to=["owner@example.org"])])
    [saved] = (settings.DATA_DIR / "mail").iterdir()
    assert "A link" in saved.read_text()
