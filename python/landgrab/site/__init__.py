"""A course's web site. `landgrab host` runs it, and docs/site.md describes it."""
