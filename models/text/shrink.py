"""Makes recogniser.onnx from PP-OCRv4's recogniser. README.md has the command."""

import string
import sys

import numpy as np
import onnx
from onnx import helper, numpy_helper

ALPHABET = string.ascii_letters + string.digits + ":.,+-/'@#()^=%*_é "


class Graph:
    def __init__(self, model):
        nodes = model.graph.node
        self.weights = {n.output[0]: numpy_helper.to_array(n.attribute[0].t) for n in nodes if n.op_type == "Constant"}
        self.nodes = [n for n in nodes if n.op_type != "Constant"]

    def of_type(self, kind):
        return [node for node in self.nodes if node.op_type == kind]

    def maker(self, name):
        return next(node for node in self.nodes if name in node.output)

    def only_user(self, node):
        users = [other for other in self.nodes if node.output[0] in other.input]
        return users[0] if len(users) == 1 else None

    def constant(self, node, kind):
        """What a node of this kind adds or multiplies by, if that is fixed."""
        fixed = [self.weights[name] for name in node.input if name in self.weights] if node else []
        return fixed[0].reshape(-1) if fixed and node.op_type == kind else None

    def absorb(self, node, user):
        node.output[0] = user.output[0]
        self.nodes.remove(user)

    def replace(self, node, *others):
        at = self.nodes.index(node)
        self.nodes[at : at + 1] = others


def fold_into_convolutions(graph):
    """Each scale and shift costs a pass over the tensor, and keeps ONNX Runtime from its fast layout."""
    for conv in graph.of_type("Conv"):
        kernel = conv.input[1]
        bias = np.zeros(len(graph.weights[kernel]), np.float32)
        if conv.input[2:]:
            bias = graph.weights[conv.input.pop()]
        while user := graph.only_user(conv):
            if (shift := graph.constant(user, "Add")) is not None:
                bias = bias + shift
            elif (scale := graph.constant(user, "Mul")) is not None:
                bias = bias * scale
                graph.weights[kernel] = graph.weights[kernel] * scale.reshape(-1, 1, 1, 1)
            else:
                break
            graph.absorb(conv, user)
        if bias.any():
            graph.weights[kernel + ".bias"] = bias
            conv.input.append(kernel + ".bias")


def simplify_activations(graph):
    """Hard swish in two steps instead of four, and the scale and shift after it as one convolution."""
    for clip in graph.of_type("Clip"):
        add, product = graph.maker(clip.input[0]), graph.only_user(clip)
        source = next(name for name in add.input if name not in graph.weights)
        graph.nodes.remove(add)
        graph.replace(clip, helper.make_node("HardSigmoid", [source], clip.output, alpha=1 / 6, beta=0.5))
        graph.absorb(product, graph.only_user(product))
        scale = graph.only_user(product)
        shift = graph.only_user(scale)
        channels = len(graph.weights[graph.maker(source).input[1]])
        names = [source + ".scale", source + ".shift"]
        graph.weights[names[0]] = np.full((channels, 1, 1, 1), graph.constant(scale, "Mul")[0])
        graph.weights[names[1]] = np.full(channels, graph.constant(shift, "Add")[0])
        graph.nodes.remove(scale)
        graph.replace(shift, helper.make_node("Conv", [product.output[0], *names], shift.output, group=channels))


def allow_any_height(graph):
    (pool,) = graph.of_type("AveragePool")
    graph.replace(
        pool,
        helper.make_node("ReduceMean", pool.input, ["one_row"], axes=[2]),
        helper.make_node("AveragePool", ["one_row"], pool.output, kernel_shape=[1, 2], strides=[1, 2]),
    )


def keep_alphabet(graph, characters):
    """Class 0 is the blank between characters."""
    kept = [0] + [1 + characters.index(character) for character in ALPHABET]
    for name in ("linear_85.w_0", "linear_85.b_0"):
        graph.weights[name] = graph.weights[name][..., kept]


def in_half_precision(graph):
    """Only as stored: they are widened again when the graph is loaded."""
    used = {name for node in graph.nodes for name in node.input}
    for name, values in graph.weights.items():
        if name in used and values.dtype == np.float32 and values.size > 1000:
            graph.nodes.insert(0, helper.make_node("Cast", [name + ".half"], [name], to=onnx.TensorProto.FLOAT))
            yield numpy_helper.from_array(values.astype(np.float16), name + ".half")
        elif name in used:
            yield numpy_helper.from_array(values, name)


def main(source, target):
    original = onnx.load(source)
    graph = Graph(original)
    fold_into_convolutions(graph)
    simplify_activations(graph)
    allow_any_height(graph)
    keep_alphabet(graph, [*original.metadata_props[0].value.splitlines(), " "])
    weights = list(in_half_precision(graph))
    graph.nodes[-1].output[0] = "characters"
    line = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1, 3, "height", "width"])
    characters = helper.make_tensor_value_info("characters", onnx.TensorProto.FLOAT, [1, "steps", 1 + len(ALPHABET)])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "recogniser", [line], [characters], weights),
        opset_imports=original.opset_import,
        ir_version=original.ir_version,
    )
    helper.set_model_props(model, {"alphabet": ALPHABET})
    onnx.checker.check_model(model)
    onnx.save(model, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
