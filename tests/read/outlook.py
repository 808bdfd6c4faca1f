"""Makes Outlook messages, after [MS-CFB] and [MS-OXMSG]. No library writes them."""

import struct

END, FREE = 0xFFFFFFFE, 0xFFFFFFFF
SECTOR, MINI, CUTOFF = 512, 64, 4096


def storage(properties, header, inner=()):
    """The streams of a message or an attachment, from its properties by id."""
    streams, table = dict(inner), bytes(header)
    for name, value in properties.items():
        if isinstance(value, int):
            table += struct.pack("<HHIQ", 0x0003, name, 6, value)
            continue
        kind, data = (
            (0x001F, value.encode("utf-16-le")) if isinstance(value, str) else (0x0102, value)
        )
        table += struct.pack("<HHIQ", kind, name, 6, len(data))
        streams[f"__substg1.0_{name:04X}{kind:04X}"] = data
    return streams | {"__properties_version1.0": table}


def message(subject, body, attachments=(), header=32):
    """An attachment is a name with bytes, another message, or None for a link."""
    inner = {}
    for at, (name, data) in enumerate(attachments):
        if isinstance(data, bytes):
            attached = storage({0x3705: 1, 0x3707: name, 0x3701: data}, 8)
        elif data:
            attached = storage({0x3705: 5}, 8, {"__substg1.0_3701000D": data})
        else:
            attached = storage({0x3705: 7, 0x3707: name}, 8)
        inner[f"__attach_version1.0_#{at:08X}"] = attached
    return storage(
        {0x0037: subject, 0x1000 if isinstance(body, str) else 0x1013: body}, header, inner
    )


class Sectors:
    def __init__(self, size):
        self.size, self.data, self.chain = size, b"", []

    def add(self, data):
        first, count = len(self.chain), -(-len(data) // self.size)
        self.chain += [*range(first + 1, first + count), END][:count]
        self.data += data.ljust(count * self.size, b"\0")
        return first if data else END

    def table(self):
        chain = self.chain + [FREE] * (-len(self.chain) % 128)
        return struct.pack(f"<{len(chain)}I", *chain)


def compound_file(tree):
    large, small = Sectors(SECTOR), Sectors(MINI)
    entries = [["Root Entry", 5, FREE, FREE, 0, 0]]  # name, kind, sibling, child, start, size

    def add_children(parent, children):
        link = parent, 3
        for name, content in children.items():
            link[0][link[1]] = len(entries)
            entries.append(entry := [name, 1, FREE, FREE, 0, 0])
            link = entry, 2
            if isinstance(content, dict):
                add_children(entry, content)
            else:
                entry[1], entry[5] = 2, len(content)
                entry[4] = (small if len(content) < CUTOFF else large).add(content)

    add_children(entries[0], tree)
    entries[0][4:] = large.add(small.data), len(small.data)
    mini_table = large.add(small.table())
    directory = large.add(
        b"".join(
            struct.pack(
                "<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, FREE, *rest
            )
            for name, kind, *rest in entries
        )
    )
    first, count = len(large.chain), len(large.chain) // 127 + 1
    large.chain += [0xFFFFFFFD] * count
    places = [*range(first, first + count), *[FREE] * (109 - count)]
    sizes = (0, count, directory, 0, CUTOFF, mini_table, len(small.table()) // SECTOR, END, 0)
    header = struct.pack("<16x5H6x9I109I", 0x3E, 3, 0xFFFE, 9, 6, *sizes, *places)
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + header + large.data + large.table()
