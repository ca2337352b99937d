"""Serialises a dataclass or named tuple as JSON plus NPZ, so that a bundle contains no pickle.

The keys are the dotted field names, so they are part of the bundle format. A dataclass field whose
name differs from its key declares `field(metadata={"key": ...})`.
"""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
import orjson


def write_record(record: object, directory: Path, name: str) -> None:
    values = _flatten_record(record, "")
    arrays = {key: value for key, value in values.items() if isinstance(value, np.ndarray)}
    others = {key: value for key, value in values.items() if key not in arrays}
    content = orjson.dumps(others, option=orjson.OPT_SERIALIZE_NUMPY)
    (directory / f"{name}.json").write_bytes(content)
    if arrays:
        np.savez_compressed(directory / f"{name}.npz", allow_pickle=False, **arrays)


def read_record[Record](record_type: type[Record], directory: Path, name: str) -> Record:
    values = orjson.loads((directory / f"{name}.json").read_bytes())
    if (directory / f"{name}.npz").exists():
        with np.load(directory / f"{name}.npz") as arrays:
            values |= arrays
    record: Record = _build_record(record_type, values, "")
    return record


def _is_record(value_type: object) -> bool:
    return is_dataclass(value_type) or hasattr(value_type, "_fields")


def _iter_fields(record_type: Any, prefix: str) -> Iterator[tuple[str, str, Any]]:
    """Yield the name, the serialised key and the type of each field."""
    declared = fields(record_type) if is_dataclass(record_type) else ()
    keys = {field.name: field.metadata["key"] for field in declared if "key" in field.metadata}
    for name, field_type in get_type_hints(record_type).items():
        yield name, prefix + keys.get(name, name), field_type


def _flatten_record(record: Any, prefix: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, key, _ in _iter_fields(type(record), prefix):
        value = getattr(record, name)
        values |= _flatten_record(value, f"{key}.") if _is_record(type(value)) else {key: value}
    return values


def _build_record(record_type: Any, values: dict[str, Any], prefix: str) -> Any:
    arguments = {
        name: _build_record(hint, values, f"{key}.") if _is_record(hint) else values[key]
        for name, key, hint in _iter_fields(record_type, prefix)
    }
    return record_type(**arguments)
