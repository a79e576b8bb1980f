from django.urls import path

from ivsweb.submissions import views

app_name = "submissions"
urlpatterns = [
    path("submit/", views.submit, name="submit"),
    path("submit/check/", views.check, name="check"),
    path("submit/template.csv", views.template, name="template"),
    path("entries/<int:pk>/", views.entry, name="entry"),
    path("entries/<int:pk>/withdraw/", views.withdraw, name="withdraw"),
    path("entries/<int:pk>/retry/", views.retry, name="retry"),
]
