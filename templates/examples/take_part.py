from benchmark_core.cli.client import Client


def choose(X, y):
    """Your algorithm goes here. This one keeps the three inputs most correlated with y."""
    return X.corrwith(y).abs().nlargest(3).index


with Client() as site:  # reads IVS_SERVER and IVS_TOKEN
    results = [
        {"dataset": dataset["name"], "replicate": number, "selected": choose(data.X, data.y)}
        for dataset in site.datasets()
        for number, data in site.replicates(dataset)
    ]
    entry = site.submit(results, algorithm="Top three correlations (Python)")

print(entry["scores"]["sa"], entry["page_url"])
