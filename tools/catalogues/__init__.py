"""Keeps the catalogues in game/text/locale in step with the messages in the source. See docs/contributing.md."""
