"""HTTP: the application, its routes, and the headers of every reply."""
