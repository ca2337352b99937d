"""Readers of users' text files, documents and tables."""
