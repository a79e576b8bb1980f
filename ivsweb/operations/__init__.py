"""Starting the site, and watching over it."""
