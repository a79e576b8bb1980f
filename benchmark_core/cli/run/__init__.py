"""What `ivs run` is made of: algorithms, the processes that run them, and the record of their results."""
