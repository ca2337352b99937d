"""Per-document summaries and the printable HTML report, for the command and the server."""
