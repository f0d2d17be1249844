"""Networks to ONNX and back. Weights keep their PyTorch names, so a pack is its own checkpoint."""

import io
import json
import warnings
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from timm.layers.norm import LayerNorm2d

from trainer.architectures import build
from trainer.job import Design
from trainer.network import Network

HALF, BYTES, STEP, WIDENED = ".half", ".bytes", ".step", ".steps"
LARGE = 20_000
"""From this many values on, a weight is stored in bytes, with a step for each output channel."""


class _PlanarNorm(LayerNorm2d):
    """The same sums, plane by plane: ONNX Runtime's own operator is slow on rows of a few dozen channels."""

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        centred = x - x.mean(1, keepdim=True)
        scale = ((centred * centred).mean(1, keepdim=True) + self.eps).rsqrt()
        return centred * scale * self.weight[:, None, None] + self.bias[:, None, None]


def export(network: Network, example: torch.Tensor, file: Path) -> None:
    traced, network = io.BytesIO(), deepcopy(network)
    for module in network.modules():
        if isinstance(module, LayerNorm2d):
            module.__class__ = _PlanarNorm
    varying = (*network.inputs, *network.outputs) if network.batches else network.outputs
    axes = {name: {0: "batch" if network.batches else "count"} for name in varying}
    if network.any_size:
        axes["picture"] |= {2: "height", 3: "width"}
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter is the one that handles Mask R-CNN's varying number of boxes.
        torch.onnx.export(
            network.cpu().eval(),
            network.example(example),
            traced,  # type: ignore[arg-type]
            input_names=list(network.inputs),
            output_names=list(network.outputs),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,
        )
    model = onnx.load_from_string(traced.getvalue())
    del model.graph.input[sum(each.name in network.inputs for each in model.graph.input) :]
    _store_compactly(model.graph)
    for node in model.graph.node:
        node.doc_string = ""
    helper.set_model_props(
        model, {"design": json.dumps(asdict(network.design)), "batches": json.dumps(network.batches)}
    )
    partial = file.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(file)


def restore(file: Path) -> Network:
    model = onnx.load(file)
    network = build(Design.within(model), pretrained=False)
    stored = {
        each.name.removesuffix(HALF): torch.tensor(numpy_helper.to_array(each)) for each in model.graph.initializer
    }
    for name in [each.removesuffix(BYTES) for each in stored if each.endswith(BYTES)]:
        stored[name] = stored.pop(name + BYTES) * stored.pop(name + STEP)
    # No graph holds batch counters.
    unused = {name: value for name, value in network.state_dict().items() if name.endswith("_tracked")}
    network.load_state_dict(unused | stored)
    return network.eval()


def _store_compactly(graph: onnx.GraphProto) -> None:
    """Quarters the file. ONNX Runtime widens the weights once, as it loads them, and computes in float."""
    for weight in list(graph.initializer):
        if weight.data_type != onnx.TensorProto.FLOAT or len(weight.dims) < 2:
            continue
        name, values = weight.name, numpy_helper.to_array(weight)
        if name.endswith(".weight") and values.size >= LARGE:
            step = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True).clip(1e-12) / np.float32(127)
            weight.CopyFrom(numpy_helper.from_array((values / step).round().astype(np.int8), name + BYTES))
            graph.initializer.append(numpy_helper.from_array(step, name + STEP))
            graph.node.insert(0, helper.make_node("Mul", [name + WIDENED, name + STEP], [name]))
            graph.node.insert(0, helper.make_node("Cast", [name + BYTES], [name + WIDENED], to=onnx.TensorProto.FLOAT))
        else:
            weight.CopyFrom(numpy_helper.from_array(values.astype(np.float16), name + HALF))
            graph.node.insert(0, helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))
