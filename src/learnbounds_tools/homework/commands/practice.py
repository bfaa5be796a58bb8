"""The practice copies that the site offers. `make practice` writes them to book/homework/."""

from pathlib import Path

from ...common.files import write
from ..masters.master import as_file, read_master


def practice_copies(masters: Path) -> dict[str, bytes]:
    """Each master without its solutions and hidden tests, with the first option of each number."""
    read = map(read_master, sorted(masters.glob("*.ipynb")))
    return {f"{x.name}.ipynb": as_file(x.with_numbers(x.first_numbers())) for x in read}


if __name__ == "__main__":
    for name, data in practice_copies(Path("homework")).items():
        write(Path("book", "homework", name), data)
