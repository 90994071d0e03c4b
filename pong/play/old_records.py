"""Records from before packs, when all content went by its bare name.

Such a record goes to the first content that claims it, and is then kept under its full name.
"""

from pong.content.base import Content
from pong.content.catalogue import catalogue, is_our_name
from pong.content.reading import KINDS
from pong.storage.records import Records


def claim_for_installed_content(records: Records) -> None:
    """Give each old record to what its bare name finds now, as that is what it was won against."""
    for kind, names in records.shelf.unclaimed.items():
        for name in list(names):
            if is_our_name(kind, name) or not catalogue().installed.has(kind, name):
                continue
            entry = catalogue().find(KINDS[kind], name)
            if not entry.fault:
                claim(records, entry.content())


def claim(records: Records, content: Content) -> None:
    """Give content any old record under its bare name. Those under our own names stay ours."""
    is_unclaimed = content.name in records.shelf.unclaimed.get(content.KIND, [])
    if is_unclaimed and not is_our_name(content.KIND, content.name):
        records.claim(content.KIND, content.name, content.full_name)
