"""Noticing chips that are given away on purpose. `verdicts.watch` takes each ring hand in turn."""
