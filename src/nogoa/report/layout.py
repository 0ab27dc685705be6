"""How a table is set on the page: what is said once above it, and which columns stay in view."""

from dataclasses import dataclass, replace

from nogoa.report.display import Display

_SAID_ONCE = ("Species", "Period")
_MOST_LABELS, _LONGEST_LABEL = 5, 24


@dataclass(frozen=True)
class Layout:
    """`shared` has the columns that were the same in every row. The first `labels` columns name a row."""

    table: Display
    shared: dict[str, str]
    labels: int


def lay_out(table: Display) -> Layout:
    """Columns that are empty throughout are left out."""
    shared = {
        heading: table.rows[0][at].text
        for at, heading in enumerate(table.headings)
        if heading in _SAID_ONCE and len(table.rows) > 1 and len({row[at].text for row in table.rows}) == 1
    }
    kept = [
        at
        for at, heading in enumerate(table.headings)
        if heading not in shared and any(row[at].text for row in table.rows)
    ]
    table = replace(
        table,
        headings=[table.headings[at] for at in kept],
        numeric=[table.numeric[at] for at in kept],
        rows=[tuple(row[at] for at in kept) for row in table.rows],
    )
    return Layout(table, shared, _label_count(table))


def _label_count(table: Display) -> int:
    """The first column, and as many short texts after it as tell the rows apart. A rank alone names nothing."""
    count = 1
    while count < min(_MOST_LABELS, len(table.headings) - 1):
        names = {tuple(cell.text for cell in row[:count]) for row in table.rows}
        told_apart = len(names) == len(table.rows) and not all(table.numeric[:count])
        unfit = any(row[count].link or len(row[count].text) > _LONGEST_LABEL for row in table.rows)
        if told_apart or unfit or table.numeric[count]:
            break
        count += 1
    return count
