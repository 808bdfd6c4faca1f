"""Writes networks as the ONNX graphs that `classifier.encoder` runs."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor
from torch.nn import functional

from reqcore.extract.classifier.encoder import CHOICES_FILE, WIDTH
from reqcore.learn.training.labelled import CHOICES
from reqcore.learn.training.network import Network

_AXES = {
    "vectors": {0: "windows", 1: "pieces"},
    "own": {0: "windows", 1: "pieces"},
    "pooling": {0: "windows", 1: "places", 2: "pieces"},
}


def write(network: Network, path: Path, shrink: Callable[[Path, Path], None]) -> None:
    body, heads = network.parts.eval().values()

    def forward(vectors: Tensor, own: Tensor, pooling: Tensor) -> tuple[Tensor, ...]:
        states, whole = network.run(body, vectors, own, pooling)
        return (
            heads.labels(whole).softmax(1),
            functional.normalize(whole),
            heads.named(states)[..., 0].sigmoid(),
            heads.meanings(states),
            heads.aspects(states) + heads.shared(whole)[:, None],
        )

    example = torch.ones(1, 16, WIDTH), torch.ones(1, 16, dtype=torch.long), torch.eye(12, 16)[None]
    network.parts.forward = forward
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain.onnx")
        torch.onnx.export(
            network.parts,
            example,
            plain,
            input_names=list(_AXES),
            dynamic_axes=_AXES,
            opset_version=20,
            dynamo=False,
        )
        shrink(plain, path)
    path.with_name(CHOICES_FILE).write_text(json.dumps(CHOICES, indent=1) + "\n", "utf-8")


def in_integers(plain: Path, path: Path) -> None:
    # Seven-bit weights cannot saturate on processors without VNNI.
    quantize_dynamic(plain, path, per_channel=True, reduce_range=True)


def in_half_precision(plain: Path, path: Path) -> None:
    """For a graph that reads windows in batches, where one's 8-bit scale would be another's too."""
    model = onnx.load(plain)
    for each in model.graph.initializer:
        name, values = each.name, numpy_helper.to_array(each)
        if values.dtype == np.float32:
            each.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}/stored"))
            widen = helper.make_node("Cast", [each.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)
