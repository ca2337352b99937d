"""The shipped English bundle, and its model card."""
