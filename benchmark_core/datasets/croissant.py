"""A dataset's description in Croissant 1.0, the JSON-LD format of dataset search engines and loaders."""

from datetime import date
from typing import Any

from benchmark_core.datasets.archive import replicate_filename
from benchmark_core.datasets.info import PROPERTIES, DatasetInfo

CROISSANT_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileObject", "fileProperty", "fileSet"),
    *("format", "includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField", "path", "recordSet"),
    *("references", "regex", "repeated", "replace", "samplingRate", "separator", "source", "subField"),
    "transform",
)
CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in CROISSANT_TERMS},
}
LICENCE_URLS = {"CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/"}


def croissant(
    info: DatasetInfo, *, page_url: str, download_url: str, sha256: str, published: date
) -> dict[str, Any]:
    """Describe the ZIP whose SHA-256 is `sha256`. Like `info`, this says nothing of the true inputs."""
    first_file = replicate_filename(info.name, 1)
    return {
        "@context": dict(CONTEXT),
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": info.name,
        "description": " ".join(filter(None, [info.description, info.origin, info.choices])) or info.name,
        "url": page_url,
        "version": f"{info.version}.0.0",
        "datePublished": published.isoformat(),
        "license": LICENCE_URLS.get(info.licence, info.licence),
        "citeAs": info.citation or f"{info.name}, IVS Bench, {page_url}",
        "keywords": ["input variable selection", *(PROPERTIES[key] for key in info.properties)],
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": "archive",
                "name": f"{info.name}.zip",
                "contentUrl": download_url,
                "encodingFormat": "application/zip",
                "sha256": sha256,
            },
            {
                "@type": "cr:FileSet",
                "@id": "replicates",
                "name": "replicates",
                "containedIn": {"@id": "archive"},
                "encodingFormat": "text/csv",
                "includes": "*.csv",
            },
            {
                "@type": "cr:FileObject",
                "@id": "first_file",
                "name": first_file,
                "containedIn": {"@id": "archive"},
                "contentUrl": first_file,
                "encodingFormat": "text/csv",
            },
        ],
        "recordSet": [
            _record_set(info, "all_replicates", "fileSet", "replicates"),
            # mlcroissant can load a zipped CSV file that is named, but not a set of them.
            _record_set(info, "first_replicate", "fileObject", "first_file"),
        ],
    }


def _record_set(info: DatasetInfo, key: str, source_kind: str, source: str) -> dict[str, Any]:
    def field(part: str, name: str, description: str, data_type: str, **extract: str) -> dict[str, Any]:
        return {
            "@type": "cr:Field",
            "@id": f"{key}/{part}",
            "name": name,
            "description": description,
            "dataType": data_type,
            "source": {source_kind: {"@id": source}, "extract": extract},
        }

    # A user's column name need not be valid in an IRI, so the candidates' ids are numbered.
    fields = [
        field("file", "file", "The replicate's file.", "sc:Text", fileProperty="filename"),
        field("ID", "ID", "The row's number in its replicate.", "sc:Integer", column="ID"),
        *(
            field(f"candidate_{place}", name, "A candidate input.", "sc:Float", column=name)
            for place, name in enumerate(info.candidates, 1)
        ),
        field("output", info.output, "The output.", "sc:Float", column=info.output),
    ]
    return {"@type": "cr:RecordSet", "@id": key, "name": key, "field": fields}
