"""A BERT or XLM-RoBERTa checkpoint → 8-bit weights for CTranslate2, whose own converter would need PyTorch."""

from __future__ import annotations

import json
import shutil
import zlib
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from ctranslate2 import specs
from safetensors.numpy import load_file

from scars.base import ScarsError
from scars.search.semantic.runtime import Model

FAMILIES = ("bert", "xlm-roberta")
Weights = dict[str, Any]
# Models spread their cosines very differently, so each is measured once on these requests and their answers.
# Its cosines are then scaled so that strangers get 0 and such a pair gets 1.
CALIBRATION_PAIRS = (
    ("the login page hangs after the last release", "Sign-in requests time out since we shipped version 4."),
    ("where do we keep the brand colours", "The palette is defined in theme/tokens.json."),
    ("who looks after the printers", "Office hardware is the facilities team's job."),
    ("make the nightly import faster", "The batch load takes three hours because it inserts one row at a time."),
    ("why was the meeting moved", "We put the planning call off until Thursday, since half the team is away."),
    ("how do customers get their money back", "Refunds are issued from the billing console within 14 days."),
    ("the map is blank on phones", "Tiles do not render in mobile browsers without WebGL."),
    ("shrink the photos before uploading", "Resize images to 1600 pixels wide and save them as WebP."),
    ("my tomatoes have yellow leaves", "Too much water starves the roots, and the plant turns pale."),
    ("which train gets me there before noon", "The 8:15 from the main station arrives at 11:40."),
)


def convert(source: Path, target: Path) -> None:
    config = _json(source / "config.json")
    if config.get("model_type") not in FAMILIES or config.get("hidden_act") != "gelu":
        raise ScarsError(f"it is of the type {config.get('model_type')}, not {' or '.join(FAMILIES)}")
    weights = {
        name.removeprefix("bert.").removeprefix("roberta."): value.astype(np.float32)
        for name, value in load_file(source / "model.safetensors").items()
    }
    spec = _spec(config, weights)
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    # A cross-encoder ends in one score; an embedding model has no such layer.
    last = next((name for name in ("classifier", "classifier.out_proj") if f"{name}.weight" in weights), None)
    prompts = _json(source / "config_sentence_transformers.json").get("prompts") or {}
    traits = {
        "id": zlib.crc32((target / "model.bin").read_bytes()),
        "tokenizer": _tokenizer_id(source),
        "width": config["hidden_size"],
        "first_token": _json(source / "1_Pooling/config.json").get("pooling_mode_cls_token", False),
        "query": prompts.get("query", ""),
        "passage": prompts.get("document") or prompts.get("passage", ""),
        "head": last and [*weights[f"{last}.weight"][-1].tolist(), float(weights[f"{last}.bias"][-1])],
    }
    (target / "traits.json").write_text(json.dumps(traits))
    if not last:
        (target / "traits.json").write_text(json.dumps(traits | {"scale": _scale(Model(str(target)))}))


def _tokenizer_id(source: Path) -> int:
    """The same for models with one vocabulary and the same markers around a text."""
    parts = _json(source / "tokenizer.json")
    return zlib.crc32(json.dumps([parts["model"], parts["post_processor"]], sort_keys=True).encode())


def _scale(model: Model) -> list[float]:
    """The usual cosine of strangers, and that of a request and its answer."""
    queries, answers = zip(*CALIBRATION_PAIRS, strict=True)
    cosines = model.vectors(queries, "query") @ model.vectors(answers).T
    paired = np.eye(len(CALIBRATION_PAIRS), dtype=bool)
    return [float(cosines[~paired].mean()), float(cosines[paired].mean())]


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}


def _spec(config: dict[str, Any], weights: Weights) -> Any:
    def fill(part: Any, *names: str) -> None:
        fields = ("gamma", "beta") if names[0].endswith("LayerNorm") else ("weight", "bias")
        for field, suffix in zip(fields, ("weight", "bias"), strict=True):
            setattr(part, field, np.concatenate([weights[f"{name}.{suffix}"] for name in names]))

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    fill(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        at = f"encoder.layer.{number}"
        fill(layer.self_attention.linear[0], *(f"{at}.attention.self.{x}" for x in ("query", "key", "value")))
        fill(layer.self_attention.linear[1], f"{at}.attention.output.dense")
        fill(layer.self_attention.layer_norm, f"{at}.attention.output.LayerNorm")
        fill(layer.ffn.linear_0, f"{at}.intermediate.dense")
        fill(layer.ffn.linear_1, f"{at}.output.dense")
        fill(layer.ffn.layer_norm, f"{at}.output.LayerNorm")
    pooler = next((name for name in ("classifier.dense", "pooler.dense") if f"{name}.weight" in weights), None)
    spec = specs.TransformerEncoderModelSpec(encoder, pooling_layer=bool(pooler))
    if pooler:
        fill(spec.pooler_dense, pooler)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is given ids, so its tokens need no real names.
    spec.register_vocabulary([str(number) for number in range(spec.get_vocabulary_size())])
    spec.config.unk_token = "0"
    return spec
