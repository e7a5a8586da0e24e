"""The end of the campaign."""
