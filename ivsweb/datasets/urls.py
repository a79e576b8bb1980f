from django.urls import path

from ivsweb.datasets import views

app_name = "datasets"
urlpatterns = [
    path("datasets/", views.catalogue, name="catalogue"),
    path("datasets/<slug:name>/", views.dataset, name="dataset"),
    path("datasets/<slug:name>/preview.json", views.preview, name="preview"),
]
