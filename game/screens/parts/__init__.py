"""What screens are composed from: a viewport, a playback and a level source."""
