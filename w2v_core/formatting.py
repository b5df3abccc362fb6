"""Counts, sizes and times as people read them."""


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s" if count else f"no {thing}s"


def size_text(size: float) -> str:
    if size >= 1e9:
        return f"{size / 1e9:.1f} GB"
    return f"{size / 1e6:.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"


def duration(seconds: float) -> str:
    whole = round(seconds)
    if whole < 100:
        return f"{whole} s" if whole or not seconds else "under 1 s"
    if whole < 600:
        return f"{whole // 60} min {whole % 60} s".removesuffix(" 0 s")
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 90 else f"{minutes // 60} h {minutes % 60} min".removesuffix(" 0 min")


def some_of(words: list[str], most: int = 30) -> str:
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(word[:40] for word in words[:most]) + more


def rate(per_million: float) -> str:
    return f"{per_million:,.0f}" if per_million >= 9.95 or not per_million else f"{per_million:.1f}"


def chance(name: str, value: float) -> str:
    """A p-value or a q-value."""
    return f"{name} < 0.001" if value < 0.001 else f"{name} = {value:.3f}"


def effect(size: float | None) -> str:
    return "under 0.01" if (size or 0) < 0.005 else f"{size:.2f}"
