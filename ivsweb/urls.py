from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.models import Group
from django.urls import include, path
from knox.models import AuthToken

from ivsweb.operations import views as operations

admin.site.site_header = admin.site.site_title = "IVS Bench administration"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.unregister([Group, AuthToken])  # staff need no finer rights, and users make their own tokens

urlpatterns = [
    path("", include("ivsweb.leaderboard.urls")),
    path("", include("ivsweb.datasets.urls")),
    path("", include("ivsweb.submissions.urls")),
    path("runs/", include("ivsweb.runs.urls")),
    path("share/", include("ivsweb.sharing.urls")),
    path("account/", include("ivsweb.accounts.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("take-part/", operations.take_part, name="take_part"),
    path("health/", operations.health, name="health"),
    path("api/v1/", include("ivsweb.api_urls")),
    path("admin/", admin.site.urls),
]

handler400 = "ivsweb.errors.bad_request"
handler403 = "ivsweb.errors.forbidden"
handler404 = "ivsweb.errors.not_found"
handler500 = "ivsweb.errors.server_error"
