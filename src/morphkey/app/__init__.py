"""The app: a local web server that shows a project, and hands every job to workflows/."""
