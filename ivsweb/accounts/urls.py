from django.urls import path

from ivsweb.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.account, name="account"),
    path("tokens/<slug:digest>/revoke/", views.revoke_token, name="revoke_token"),
]
