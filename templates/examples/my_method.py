def select(X, y):
    """Keep the three inputs most correlated with y. X is a pandas DataFrame, and y a Series."""
    return X.corrwith(y).abs().nlargest(3).index
