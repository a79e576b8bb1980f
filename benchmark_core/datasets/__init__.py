"""The datasets: their recipes, their public facts and the archives that carry them."""
