"""Cuts the base model's vocabulary to what contracts use, which takes a sixth off its size."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

BASE = "sentence-transformers/all-MiniLM-L12-v2"

_SIZE = 15_360
_SPECIAL = 104  # [PAD] to [MASK] keep their ids
_FIRST_WORD = 1996  # BERT lists single characters, then words from the commonest down


def prune(texts: Sequence[str], kept: Path) -> tuple[Tokenizer, list[int]]:
    """A smaller tokenizer, and the id that each of its pieces had. Other words are spelled out.

    The ids are written to `kept`, from which a run that is resumed takes them.
    """
    full = Tokenizer.from_pretrained(BASE)
    full.no_padding()
    full.no_truncation()
    words = {piece: word for word, piece in full.get_vocab().items()}
    uses = Counter(piece for each in full.encode_batch(list(texts)) for piece in each.ids)

    def is_needed(piece: int) -> bool:
        letters = words[piece].removeprefix("##")
        return piece < _SPECIAL or (len(letters) <= 2 and letters.isascii())

    def rank(piece: int) -> tuple[bool, int, bool, int]:
        return not is_needed(piece), -uses[piece], piece < _FIRST_WORD, piece

    if not kept.exists():
        kept.write_text(json.dumps(sorted(sorted(words, key=rank)[:_SIZE])))
    pieces = json.loads(kept.read_text())
    saved = json.loads(full.to_str())
    saved["model"]["vocab"] = {words[piece]: at for at, piece in enumerate(pieces)}
    return Tokenizer.from_str(json.dumps(saved)), pieces
