"""Slash commands, buttons and forms, a module for each feature."""
