"""Views in, payloads out. Nothing here calls Discord."""
