"""Every setting comes from the environment; docs/deployment.md lists the variables."""

from ivsweb.settings.services import *  # noqa: F403
from ivsweb.settings.site import *  # noqa: F403
