"""The names under which Canvas and Moodle take a file back. Each comes from a download's name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Address:
    """What goes before a file's own name. Of two for one platform, the later upload is kept."""

    prefix: str
    upload: int = 0
    # Canvas renames the file after that upload, so a notebook opens only if that was an .ipynb.
    opens: bool = True
