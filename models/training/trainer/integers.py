"""`python -m trainer.integers FROM TO`: a graph with its large matrix products in 8-bit integers, for CPUs.

Each input sets its own range, so nothing is calibrated, and an unusual image is not clipped.
"""

import sys
from collections.abc import Iterator
from copy import deepcopy

import onnx
from onnx import helper

from trainer.export import BYTES, STEP, WIDENED

RUNTIME = "com.microsoft"


def in_integers(exported: onnx.ModelProto) -> onnx.ModelProto:
    model = deepcopy(exported)
    shapes = {each.name: tuple(each.dims) for each in model.graph.initializer}
    # The exporter writes a linear layer over tokens as a product with the transposed weight.
    transposed = {node.output[0]: node.input[0] for node in model.graph.node if node.op_type == "Transpose"}
    nodes: list[onnx.NodeProto] = []
    for node in exported.graph.node:
        weight = transposed.get(node.input[1], node.input[1]) if node.op_type in ("MatMul", "Conv") else ""
        shape = shapes.get(weight + BYTES, ())
        if node.op_type == "MatMul" and len(shape) == 2:
            nodes += _product(node.name, node.input[0], weight, "", node.output[0])
        elif node.op_type == "Conv" and shape[2:] == (1, 1) and ".mlp." in weight:
            nodes += _pointwise(node, weight)
        elif node.op_type == "LayerNormalization":
            nodes += _norm(node)
        else:
            nodes.append(node)
    # Widening the weights that stay bytes would only slow the start.
    kept = {node.input[0].removesuffix(BYTES) for node in nodes if node.op_type == "Flatten"}
    widened = {name + suffix for name in kept if name + BYTES in shapes for suffix in ("", WIDENED)}
    del model.graph.node[:]
    model.graph.node.extend(node for node in nodes if widened.isdisjoint((*node.input, *node.output)))
    model.opset_import.append(helper.make_opsetid(RUNTIME, 1))
    return model


def _pointwise(conv: onnx.NodeProto, weight: str) -> Iterator[onnx.NodeProto]:
    rows, products = conv.name + "/rows", conv.name + "/products"
    yield helper.make_node("Transpose", conv.input[:1], [rows], perm=(0, 2, 3, 1))
    yield from _product(conv.name, rows, weight, conv.input[2], products)
    yield helper.make_node("Transpose", [products], conv.output, perm=(0, 3, 1, 2))


def _norm(norm: onnx.NodeProto) -> Iterator[onnx.NodeProto]:
    """Spelled out, since ONNX Runtime's own operator would take a sixth of the graph's time."""
    rows, scale, bias = norm.input
    mean, centred, squares, variance, epsilon, padded, spread, unit, scaled = (f"{norm.name}/{n}" for n in range(9))
    yield helper.make_node("Constant", [], [epsilon], value_float=helper.get_node_attr_value(norm, "epsilon"))
    yield helper.make_node("ReduceMean", [rows], [mean], axes=[-1])
    yield helper.make_node("Sub", [rows, mean], [centred])
    yield helper.make_node("Mul", [centred, centred], [squares])
    yield helper.make_node("ReduceMean", [squares], [variance], axes=[-1])
    yield helper.make_node("Add", [variance, epsilon], [padded])
    yield helper.make_node("Sqrt", [padded], [spread])
    yield helper.make_node("Div", [centred, spread], [unit])
    yield helper.make_node("Mul", [unit, scale], [scaled])
    yield helper.make_node("Add", [scaled, bias], norm.output)


def _product(name: str, rows: str, weight: str, bias: str, result: str) -> Iterator[onnx.NodeProto]:
    """The weight stays stored as it was. ONNX Runtime rearranges it once, as it loads it."""
    yield helper.make_node("Flatten", [weight + BYTES], [name + "/flat"])
    yield helper.make_node("Transpose", [name + "/flat"], [name + "/matrix"])
    yield helper.make_node("Squeeze", [weight + STEP], [name + "/steps"])
    inputs = [rows, name + "/matrix", name + "/steps", "", bias]
    yield helper.make_node("DynamicQuantizeMatMul", inputs, [result], domain=RUNTIME)


if __name__ == "__main__":
    onnx.save(in_integers(onnx.load(sys.argv[1])), sys.argv[2])
