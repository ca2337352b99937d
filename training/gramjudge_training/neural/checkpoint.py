"""A trained student as one safetensors file, with its shape and labels in the metadata."""

import json
from dataclasses import asdict
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save_file

from gramjudge.neural.labels import Labels
from gramjudge_training.neural.config import StudentShape
from gramjudge_training.neural.quantisation import quantise_rows
from gramjudge_training.neural.student import Student


def save_checkpoint(student: Student, path: Path) -> None:
    """Store the subword embeddings in int8, as they are served, and the rest in float16."""
    weights = {name: value.cpu().half() for name, value in student.state_dict().items()}
    embeddings = student.pieces.weight.detach().cpu()
    weights["pieces.weight"], weights["pieces.scales"] = quantise_rows(embeddings)
    metadata = {"config": asdict(student.shape), "labels": student.labels._asdict()}
    save_file(weights, path, {key: json.dumps(value) for key, value in metadata.items()})


def load_checkpoint(path: Path) -> Student:
    with safe_open(path, "pt") as file:
        shape, labels = (json.loads(file.metadata()[key]) for key in ("config", "labels"))
    weights = {name: value.float() for name, value in load_file(path).items()}
    weights["pieces.weight"] *= weights.pop("pieces.scales")[:, None]
    student = Student(StudentShape(**shape), Labels(**labels), len(weights["pieces.weight"]))
    student.load_state_dict(weights)
    return student.eval()
