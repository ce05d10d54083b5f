"""What a serial receiver makes of bytes that were sent at another speed."""


def as_received(data: bytes, sent_at: int, read_at: int) -> bytes:
    """Eight data bits, no parity and one stop bit, with framing errors ignored."""
    if sent_at == read_at:
        return data
    levels = [level for byte in data for level in _on_the_wire(byte)]
    bit_length = sent_at / read_at  # the receiver's bit, in the sender's bits

    def level_at(moment: float) -> int:
        return levels[int(moment)] if moment < len(levels) else 1

    received, busy_until = bytearray(), 0.0
    for edge, level in enumerate(levels):
        falls = level == 0 and (edge == 0 or levels[edge - 1] == 1)
        if falls and edge >= busy_until and level_at(edge + bit_length / 2) == 0:
            bits = [level_at(edge + (1.5 + bit) * bit_length) for bit in range(8)]
            received.append(sum(bit << place for place, bit in enumerate(bits)))
            busy_until = edge + 9.5 * bit_length
    return bytes(received)


def _on_the_wire(byte: int) -> list[int]:
    return [0, *(byte >> place & 1 for place in range(8)), 1]
