"""Networks to ONNX and back. Weights keep their PyTorch names, so a pack is its own checkpoint."""

import io
import json
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from trainer.architectures import build
from trainer.job import Design
from trainer.network import Network

HALF = ".half"


def export(network: Network, example: torch.Tensor, file: Path) -> None:
    traced = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter is the one that handles Mask R-CNN's varying number of boxes.
        torch.onnx.export(
            network.cpu().eval(),
            (example,),
            traced,  # type: ignore[arg-type]
            input_names=["picture"],
            output_names=list(network.outputs),
            dynamic_axes={name: {0: "count"} for name in network.outputs},
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(traced.getvalue())
    del model.graph.input[1:]
    _store_at_half_precision(model.graph)
    for node in model.graph.node:
        node.doc_string = ""
    helper.set_model_props(model, {"design": json.dumps(asdict(network.design))})
    partial = file.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(file)


def restore(file: Path) -> Network:
    model = onnx.load(file)
    design = next(entry.value for entry in model.metadata_props if entry.key == "design")
    network = build(Design(**json.loads(design)), pretrained=False)
    stored = {
        each.name.removesuffix(HALF): torch.tensor(numpy_helper.to_array(each)) for each in model.graph.initializer
    }
    counters = {name: value for name, value in network.state_dict().items() if name.endswith("num_batches_tracked")}
    network.load_state_dict(counters | stored)
    return network.eval()


def _store_at_half_precision(graph: onnx.GraphProto) -> None:
    """Halves the file. ONNX Runtime widens the weights once, as it loads them, and computes in float."""
    for weight in graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT and len(weight.dims) > 1:
            name = weight.name
            weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), name + HALF))
            graph.node.insert(0, helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))
