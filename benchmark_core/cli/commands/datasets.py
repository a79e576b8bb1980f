from benchmark_core.cli.options import AsJson, InCollection, OnTrack, Server, Token, Track
from benchmark_core.cli.output import say, show_json, show_table
lazy from benchmark_core.cli.client import Client
lazy from benchmark_core.datasets.catalogue import DATASETS


def datasets(
    track: OnTrack = Track.OPEN,
    collection: InCollection = None,
    server: Server = None,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """List the datasets.

    Without a site, these are the 26 of the suite. N counts rows, K true inputs and P candidates.
    """
    if server or collection or track != Track.OPEN:
        with Client(server, token) as client:
            records = client.datasets(track, collection=collection)
    else:
        records = [info.to_json() for info in DATASETS.values()]

    if as_json:
        show_json(records)
    elif records:
        keys = ("name", "n", "k", "p", "replicates")
        rows = ([*(record[key] for key in keys), ", ".join(record["properties"])] for record in records)
        show_table(["Dataset", "N", "K", "P", "Replicates", "Properties"], rows)
    else:
        say("The site has no such datasets yet.")
