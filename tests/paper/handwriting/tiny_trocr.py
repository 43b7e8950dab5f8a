"""A TrOCR of two narrow layers with seeded weights, and what `transformers` makes of it.

To record that again, with torch and transformers installed: python -m tests.paper.handwriting.tiny_trocr
"""

import json
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).with_name("tiny_trocr.json")
ENCODER_WIDTH = 128
DECODER_WIDTH = 192
INNER_WIDTH = 64
LAYERS = 2
SIDE = 48
PATCH = 16
POSITIONS = 64
VOCABULARY_SIZE = 16
TOKENS = [2, 7, 4, 15, 4, 9]


def picture():
    return np.random.RandomState(1).randint(0, 256, (20, 130)).astype(np.uint8)


def write_weights(path):
    """As a safetensors file, under the real model's names."""
    chance = np.random.RandomState(0)
    header = {"__metadata__": {"format": "pt"}}
    body = b""
    for name, shape in _shapes().items():
        values = chance.normal(0, 0.1, shape) + ("norm" in name and name.endswith("weight"))
        # Token vectors are kept in half precision, which then loses nothing.
        data = values.astype(np.float16).astype(np.float32).tobytes()
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": [len(body), len(body) + len(data)]}
        body += data
    encoded = json.dumps(header).encode()
    path.write_bytes(len(encoded).to_bytes(8, "little") + encoded + body)


def _shapes():
    shapes = {
        "encoder.embeddings.cls_token": [1, 1, ENCODER_WIDTH],
        "encoder.embeddings.position_embeddings": [1, 1 + (SIDE // PATCH) ** 2, ENCODER_WIDTH],
        "decoder.model.decoder.embed_positions.weight": [POSITIONS + 2, DECODER_WIDTH],
        "decoder.model.decoder.embed_tokens.weight": [VOCABULARY_SIZE, DECODER_WIDTH],
    }

    def add(name, *shape):
        shapes[f"{name}.weight"] = shape
        shapes[f"{name}.bias"] = shape[:1]

    add("encoder.embeddings.patch_embeddings.projection", ENCODER_WIDTH, 3, PATCH, PATCH)
    add("encoder.layernorm", ENCODER_WIDTH)
    add("decoder.model.decoder.layernorm_embedding", DECODER_WIDTH)
    for layer in range(LAYERS):
        name = f"encoder.encoder.layer.{layer}."
        for part in ("query", "key", "value"):
            shapes[f"{name}attention.attention.{part}.weight"] = [ENCODER_WIDTH, ENCODER_WIDTH]
        add(name + "attention.output.dense", ENCODER_WIDTH, ENCODER_WIDTH)
        add(name + "intermediate.dense", INNER_WIDTH, ENCODER_WIDTH)
        add(name + "output.dense", ENCODER_WIDTH, INNER_WIDTH)
        add(name + "layernorm_before", ENCODER_WIDTH)
        add(name + "layernorm_after", ENCODER_WIDTH)

        name = f"decoder.model.decoder.layers.{layer}."
        for attention, source_width in (("self_attn", DECODER_WIDTH), ("encoder_attn", ENCODER_WIDTH)):
            add(f"{name}{attention}.q_proj", DECODER_WIDTH, DECODER_WIDTH)
            add(f"{name}{attention}.k_proj", DECODER_WIDTH, source_width)
            add(f"{name}{attention}.v_proj", DECODER_WIDTH, source_width)
            add(f"{name}{attention}.out_proj", DECODER_WIDTH, DECODER_WIDTH)
            add(f"{name}{attention}_layer_norm", DECODER_WIDTH)
        add(name + "fc1", INNER_WIDTH, DECODER_WIDTH)
        add(name + "fc2", DECODER_WIDTH, INNER_WIDTH)
        add(name + "final_layer_norm", DECODER_WIDTH)
    return shapes


def record():
    import tempfile

    import torch
    import transformers
    from PIL import Image

    encoder = transformers.ViTConfig(
        hidden_size=ENCODER_WIDTH,
        num_hidden_layers=LAYERS,
        num_attention_heads=ENCODER_WIDTH // 64,
        intermediate_size=INNER_WIDTH,
        image_size=SIDE,
        patch_size=PATCH,
        qkv_bias=False,
    )
    decoder = transformers.TrOCRConfig(
        vocab_size=VOCABULARY_SIZE,
        d_model=DECODER_WIDTH,
        decoder_layers=LAYERS,
        decoder_attention_heads=DECODER_WIDTH // 64,
        decoder_ffn_dim=INNER_WIDTH,
        max_position_embeddings=POSITIONS,
        cross_attention_hidden_size=ENCODER_WIDTH,
    )
    with tempfile.TemporaryDirectory() as folder:
        config = transformers.VisionEncoderDecoderConfig.from_encoder_decoder_configs(encoder, decoder)
        config.save_pretrained(folder)
        write_weights(Path(folder) / "model.safetensors")
        model = transformers.VisionEncoderDecoderModel.from_pretrained(folder).eval()
        processor = transformers.ViTImageProcessorPil(size={"height": SIDE, "width": SIDE})
        pixels = processor(Image.fromarray(picture()).convert("RGB"), return_tensors="pt").pixel_values
        logits = model(pixel_values=pixels, decoder_input_ids=torch.tensor([TOKENS])).logits[0]
    RECORDED.write_text(json.dumps(logits.detach().double().numpy().round(4).tolist()) + "\n")


if __name__ == "__main__":
    record()
