"""What `ivs select` is made of: the rows' order in time, the candidates, and the plot."""
