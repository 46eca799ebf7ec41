"""One host of the application: HTTP, SQL and worker processes."""
