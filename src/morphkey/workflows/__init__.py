"""One module for each public job."""
