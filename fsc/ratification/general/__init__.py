"""General English, as word lists. Nothing here names one data set's column or value."""


def table(text: str) -> dict[str, list[str]]:
    """Lines of `key: item, item`. A key may be repeated to go on with its items."""
    rows: dict[str, list[str]] = {}
    for line in text.strip().split("\n"):
        key, _, items = line.partition(":")
        rows.setdefault(key.strip(), []).extend(item.strip() for item in items.split(","))
    return rows
