"""Cuts the base model's vocabulary to what contracts use, which takes a sixth off its size."""

import json
from collections import Counter
from collections.abc import Sequence

from tokenizers import Tokenizer

_SIZE = 16_384
_SPECIAL = 104  # [PAD] to [MASK] keep their ids
_FIRST_WORD = 1996  # BERT lists single characters, then words from the commonest down


def prune(base: str, texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """A smaller tokenizer, and the id that each of its pieces had. Other words are spelled out."""
    full = Tokenizer.from_pretrained(base)
    full.no_padding()
    full.no_truncation()
    words = {piece: word for word, piece in full.get_vocab().items()}
    uses = Counter(piece for each in full.encode_batch(list(texts)) for piece in each.ids)

    def is_needed(piece: int) -> bool:
        letters = words[piece].removeprefix("##")
        return piece < _SPECIAL or uses[piece] > 0 or (len(letters) <= 2 and letters.isascii())

    def rank(piece: int) -> tuple[bool, bool, int]:
        return not is_needed(piece), piece < _FIRST_WORD, piece

    pieces = sorted(sorted(words, key=rank)[:_SIZE])
    saved = json.loads(full.to_str())
    saved["model"]["vocab"] = {words[piece]: at for at, piece in enumerate(pieces)}
    return Tokenizer.from_str(json.dumps(saved)), pieces
