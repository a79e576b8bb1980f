"""Files such as users upload."""

import io
import random
import zipfile


def shared_zip():
    """Two replicates of a dataset whose one true input is `rain`."""
    draw = random.Random(0).random
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in (1, 2):
            rows = [(draw(), draw(), draw()) for _ in range(40)]
            lines = [f"{rain},{wind},{sun},{2 * rain + draw() / 10}" for rain, wind, sun in rows]
            archive.writestr(f"toy_{number}.csv", "\n".join(["rain,wind,sun,flow", *lines]))
    return content.getvalue()
