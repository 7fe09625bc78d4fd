"""Keeping users' text as text inside XML."""

import re
from html import escape

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """Escape text for an element or a quoted attribute. What XML cannot hold becomes a replacement mark.

    >>> xml_text('<b>R&D</b>')
    '&lt;b&gt;R&amp;D&lt;/b&gt;'
    """
    return _FORBIDDEN.sub("�", escape(text))
