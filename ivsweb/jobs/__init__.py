"""Background work. The database owns each job; a Celery message only wakes a worker."""
