"""Opening and closing blind rounds."""
