"""Starting the site and watching its health."""
