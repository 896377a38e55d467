"""Turns a BERT embedder that is published without an ONNX build into a folder that Hindsight can load."""

import json
import shutil
from itertools import count
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

INPUTS = ("input_ids", "attention_mask", "token_type_ids")


def export(model, parent):
    """Download `model` from Hugging Face, and return its new folder under `parent`."""
    source = Path(snapshot_download(model, allow_patterns=["*.json", "model.safetensors"]))
    folder = Path(parent) / Path(model).name
    (folder / "onnx").mkdir(parents=True)
    for file in source.glob("*.json"):
        shutil.copy(file, folder)
    bert = Bert(json.loads((source / "config.json").read_text()), load_file(source / "model.safetensors"))
    onnx.save(bert.model(), folder / "onnx" / "model.onnx")
    return folder


class Bert:
    """Writes BERT's forward pass as an ONNX graph."""

    def __init__(self, config, weights):
        self._config, self._weights = config, weights
        self._nodes, self._constants, self._names = [], [], map("v{}".format, count())

    def model(self):
        # A large negative bias keeps attention off the padding.
        padding = self._op("Sub", np.float32(1), self._op("Cast", "attention_mask", to=TensorProto.FLOAT))
        bias = self._op("Unsqueeze", self._op("Mul", padding, np.float32(-1e9)), np.array([1, 2]))
        states = self._embedded()
        for number in range(self._config["num_hidden_layers"]):
            states = self._layer(f"encoder.layer.{number}", states, bias)
        inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["n", "length"]) for name in INPUTS]
        output = helper.make_tensor_value_info(states, TensorProto.FLOAT, ["n", "length", "width"])
        graph = helper.make_graph(self._nodes, "bert", inputs, [output], self._constants)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)

    def _embedded(self):
        table = "embeddings.{}_embeddings.weight".format
        length = self._op("Shape", "input_ids", start=1)
        places = self._op("Slice", self._weights[table("position")], np.array([0]), length)
        words = self._op("Gather", self._weights[table("word")], "input_ids")
        types = self._op("Gather", self._weights[table("token_type")], "token_type_ids")
        return self._normed("embeddings", self._op("Add", words, types), places)

    def _layer(self, name, states, bias):
        heads = self._config["num_attention_heads"]

        def by_head(part, order):
            projected = self._dense(f"{name}.attention.self.{part}", states)
            return self._op(
                "Transpose", self._op("Reshape", projected, np.array([0, 0, heads, -1])), perm=order
            )

        scores = self._op("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        scores = self._op("Mul", scores, np.float32((self._config["hidden_size"] / heads) ** -0.5))
        shares = self._op("Softmax", self._op("Add", scores, bias))
        mixed = self._op("MatMul", shares, by_head("value", [0, 2, 1, 3]))
        mixed = self._op("Reshape", self._op("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))
        attention = f"{name}.attention.output"
        states = self._normed(attention, self._dense(f"{attention}.dense", mixed), states)
        inner = self._op("Gelu", self._dense(f"{name}.intermediate.dense", states))
        return self._normed(f"{name}.output", self._dense(f"{name}.output.dense", inner), states)

    def _dense(self, name, states):
        product = self._op("MatMul", states, self._weights[f"{name}.weight"].T)
        return self._op("Add", product, self._weights[f"{name}.bias"])

    def _normed(self, name, first, second):
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self._op("Add", first, second)
        return self._op("LayerNormalization", total, scale, shift, epsilon=self._config["layer_norm_eps"])

    def _op(self, kind, *inputs, **attributes):
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self._nodes.append(helper.make_node(kind, names, [output := next(self._names)], **attributes))
        return output

    def _constant(self, value):
        self._constants.append(numpy_helper.from_array(np.asarray(value), name := next(self._names)))
        return name
