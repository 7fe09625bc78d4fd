"""Counts and shares in words."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "object"), counted(2500, "object")
    ('1 object', '2,500 objects')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    """Round a share, but never to all or to nothing.

    >>> percent(0.356), percent(0.999), percent(0.001), percent(1)
    ('36%', '>99%', '<1%', '100%')
    """
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"
