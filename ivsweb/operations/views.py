from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ivsweb.operations.health import check_health


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    health = check_health()
    if not health.database:  # so without the user, whose session is there
        return HttpResponse(render_to_string("health.html", {"health": health}), status=503)
    return render(request, "health.html", {"health": health})


@require_safe
def take_part(request: HttpRequest) -> HttpResponse:
    return render(request, "take_part.html", {"site_url": request.build_absolute_uri("/").rstrip("/")})
