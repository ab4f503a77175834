"""Writing the site. Nothing here runs in the browser."""
