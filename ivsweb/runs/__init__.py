"""Reference runs: the site's own algorithms, fitted by its workers."""
