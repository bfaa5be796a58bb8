"""The instructor's side of the homework: release, grading and marking."""


class HomeworkError(Exception):
    """Something that the instructor must mend. The message says what, and where."""
