"""The `gramjudge` command."""
