"""A dataset's description in Croissant 1.0, the JSON-LD format of dataset search engines and loaders."""

from datetime import date
from typing import Any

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
        ],
        "recordSet": [{"@type": "cr:RecordSet", "@id": "rows", "name": "rows", "field": _fields(info)}],
    }


def _fields(info: DatasetInfo) -> list[dict[str, Any]]:
    # A user's column name need not be valid in an IRI, so the candidates' ids are numbered.
    return [
        _field("file", "file", "The replicate's file.", "sc:Text", {"fileProperty": "filename"}),
        _field("ID", "ID", "The row's number in its replicate.", "sc:Integer", {"column": "ID"}),
        *(
            _field(f"candidate_{place}", name, "A candidate input.", "sc:Float", {"column": name})
            for place, name in enumerate(info.candidates, 1)
        ),
        _field("output", info.output, "The output.", "sc:Float", {"column": info.output}),
    ]


def _field(key: str, name: str, description: str, kind: str, extract: dict[str, str]) -> dict[str, Any]:
    return {
        "@type": "cr:Field",
        "@id": f"rows/{key}",
        "name": name,
        "description": description,
        "dataType": kind,
        "source": {"fileSet": {"@id": "replicates"}, "extract": extract},
    }
