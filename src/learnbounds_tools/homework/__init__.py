"""The instructor's side of the homework: release, grading and marking."""


class HomeworkError(Exception):
    """Something that the instructor must mend. The message says what, and where."""


def printable(text: str) -> str:
    """Safe for a terminal. The stand-in, "?", can be no part of an id."""
    return "".join(x if x.isprintable() else "?" for x in text)


def listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")
