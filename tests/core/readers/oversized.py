"""Uploads past each limit. Run as a module, it reads them all under a cap on memory and CPU time."""

import json
import struct
import zipfile

from benchmark_core.problems import InputError
from benchmark_core.tables import limits
from tests.core.readers.saving import encoded, parts, results, workbook, zipped

HEADER = "dataset,replicate,selected\n"
SHEET = "xl/worksheets/sheet1.xml"
MEMORY = 600 * limits.MB  # above what the interpreter already has
CPU_SECONDS = 60


def sheet(rows, before=b"", **others):
    book = parts(workbook(A=[HEADER.strip().split(",")]))
    book[SHEET] = before + book[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")
    return zipped(book | others)


def understated(content):
    """The ZIP, claiming that its one member is tiny."""
    size = content.rindex(b"PK\x01\x02") + 24
    return content[:size] + struct.pack("<I", 100) + content[size + 4 :]


def shared_string():
    """Half a megabyte of XML whose cells all point at one long string."""
    book = parts(sheet((b"<row>" + b'<c t="s"><v>0</v></c>' * 2000 + b"</row>") * 10))
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listing = b'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    entry = b'<Override PartName="/long.xml" ContentType="%s"/>' % kind
    book["[Content_Types].xml"] = book["[Content_Types].xml"].replace(listing, listing + entry)
    space = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return zipped(book | {"long.xml": b'<sst xmlns="%s"><si><t>%s</t></si></sst>' % (space, b"a" * 100_000)})


UPLOADS = {
    "size": (lambda: b"a" * (limits.MAX_RESULTS_BYTES + 1), "20 MB"),
    "size of a member": (lambda: zipped({"a.csv": b"a" * 21 * limits.MB}), "20 MB"),
    "inflated": (lambda: zipped({"a.csv": b"a" * 51 * limits.MB}), "once unpacked"),
    "understated": (lambda: understated(zipped({"a.csv": b"a" * 51 * limits.MB})), "damaged"),
    "bzip2": (lambda: zipped({"a.csv": b"a" * 1000}, zipfile.ZIP_BZIP2), "Deflate"),
    "members": (lambda: zipped({f"{n}.csv": "" for n in range(5001)}), "5,000 ZIP members"),
    "nested ZIP": (lambda: zipped({"a.csv": zipped({"b.csv": HEADER})}), "limit on nesting"),
    "rows": (lambda: HEADER + "AR1,1,\n" * 2_000_000, "500,000 rows"),
    "columns": (lambda: HEADER + "a," * 2001, "2,000 columns"),
    "cells": (lambda: HEADER + ("a," * 1999 + "\n") * 4000, "5,000,000 cells"),
    "cell": (lambda: HEADER + "AR1,1," + "a" * 128_001, "128,000 characters"),
    "quoted cell": (lambda: HEADER + 'AR1,1,"' + "a" * 500_000 + '"', "128,000 characters"),
    "line": (lambda: HEADER + "a," * 4_000_000, "1,000,000 characters"),
    "JSON nesting": (lambda: "[" * 21 + "]" * 21, "20 levels"),
    "JSON nesting past the stack": (lambda: "[" * 1_000_000, "20 levels"),
    "JSON elements": (lambda: "[" + "[]," * 6_000_000 + "[]]", "2,000,000 elements"),
    "JSON keys": (lambda: json.dumps([{f"k{n}": 1} for n in range(100_000)]), "2,000 keys"),
    "JSON padded out": (lambda: json.dumps([{f"k{n % 1999}": 1} for n in range(10_000)]), "5,000,000 cells"),
    "XLSX inflated": (lambda: sheet(b" " * 51 * limits.MB), "once unpacked"),
    "XLSX elements": (lambda: sheet(b"<row/>" * 3_000_000), "2,000,000 elements"),
    "XLSX wide row": (lambda: sheet(b"<row>" + b"<c/>" * 1_500_000 + b"</row>"), "in one row"),
    "XLSX long element": (lambda: sheet(b'<row a="%s"/>' % (b"a" * 5_000_000)), "1,000,000 characters"),
    "XLSX far row": (lambda: sheet(b'<row r="999999999999"><c><v>1</v></c></row>'), "1,048,576 rows"),
    "XLSX far column": (lambda: sheet(b'<row><c r="XFD2"><v>1</v></c></row>'), "2,000 columns"),
    "XLSX nesting": (lambda: sheet(b"<a>" * 30 + b"</a>" * 30), "20 levels"),
    "XLSX entities": (lambda: sheet(b"", before=b'<!DOCTYPE a [<!ENTITY b "c">]>'), "entities"),
    "XLSX shared string": (shared_string, "characters in the cells"),
    "XLSX sheets": (lambda: workbook(**{f"S{n}": [] for n in range(51)}), "50 sheets"),
}


def main():
    import resource

    import psutil

    cap = psutil.Process().memory_info().vms + MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    refusals = {}
    for name, (make, _) in UPLOADS.items():
        try:
            results(encoded(make()))
        except InputError as error:
            refusals[name] = str(error)
    print(json.dumps(refusals))


if __name__ == "__main__":
    main()
