"""LanguageTool's HTTP API, so that its clients need only another URL."""
