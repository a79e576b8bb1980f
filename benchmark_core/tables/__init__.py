"""From the bytes that users save to rows and numbers: one reader for every format."""
