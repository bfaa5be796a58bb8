"""The names under which Canvas and Moodle take a file back. Each comes from a download's name."""

from dataclasses import dataclass

from .downloads import Download


@dataclass(frozen=True)
class Address:
    """What goes before a file's own name. Of two for one platform, the later upload is kept."""

    prefix: str
    upload: int = 0


def addresses(download: Download) -> dict[str, Address]:
    """By platform.

    Canvas reads the first two fields that are numbers, as the student and one file of their
    present submission. Moodle reads the second field as the participant.
    """
    who = "".join(x if x.isalpha() else " " for x in download.name).strip() or "student"
    if download.detail == "canvas_id" and download.upload is not None:
        prefix = f"{who.replace(' ', '')}_{download.number}_{download.upload}_"
        return {"canvas": Address(prefix, download.upload)}
    if download.detail == "moodle_id":
        return {"moodle": Address(f"{who}_{download.number}_assignsubmission_file_")}
    return {}
