"""Measures the throughput of LanguageTool and Harper in sentences per second, without HTTP."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

LANGUAGETOOL_WARM_UP = 15_000  # its throughput rises for about this many sentences


def time_languagetool(home: Path, warm_up: list[str], sentences: list[str]) -> float:
    """`home` holds conda-forge's ltex-ls."""
    xml_limits = (
        "totalEntitySize",
        "entityExpansion",
        "maxGeneralEntitySize",
    )  # for its rule files
    with TemporaryDirectory() as directory:
        lines = Path(directory, "sentences.txt")
        lines.write_text("\n".join(" ".join(text.split()) for text in warm_up + sentences), "utf-8")
        command = [
            str(home / "bin/java"),
            *(f"-Djdk.xml.{name}Limit=0" for name in xml_limits),
            "-cp",
            f"{home}/libexec/ltex-ls/lib/*",
            str(Path(__file__).with_name("TimeLanguageTool.java")),
            str(lines),
            str(len(warm_up)),
        ]
        return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def time_harper(sentences: list[str]) -> float:
    from harper import Language, Linter

    linter = Linter()
    linter.lint("Warm up.", language=Language.PLAINTEXT)
    started = time.perf_counter()
    for sentence in sentences:
        linter.lint(sentence, language=Language.PLAINTEXT)
    return len(sentences) / (time.perf_counter() - started)
