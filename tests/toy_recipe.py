"""Corpora, pretrained models and a configuration small enough to run the neural recipe."""

import gzip
import io
import lzma
import tarfile
from dataclasses import replace

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

from gramjudge.text.tokeniser import detokenise
from gramjudge_training.corpora import sources
from gramjudge_training.neural.config import (
    DEFAULT_CONFIG,
    GenerationStage,
    SampleSizes,
    StudentShape,
)
from support import generate_toy_treebank, parse_tree

TOY_SHAPE = StudentShape(
    layer_count=2, width=32, head_count=2, head_width=16, feed_forward_width=64
)
HELD_OUT_CORPUS_SIZE = 1060  # the sentences after the first 1,000 are held out


def list_sentences(count, seed=0):
    return [detokenise(parse_tree(text).words) for text in generate_toy_treebank(count, seed)]


def write_file(directory, name, text):
    (path := directory / name).parent.mkdir(parents=True, exist_ok=True)
    compress = {".gz": gzip.compress, ".xz": lzma.compress}.get(path.suffix, bytes)
    path.write_bytes(compress(text.encode()))


def write_tree_archive(directory, name, seed):
    (path := directory / name).parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for index in range(12):
            content = "\n".join(generate_toy_treebank(12, seed + index)).encode()
            member = tarfile.TarInfo(f"document-{seed + index}.mrg")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))


def make_m2(count, seed):
    """A third each: grammatical, a misspelt last noun, and "thus" in place of the determiner."""
    blocks = []
    for index, text in enumerate(generate_toy_treebank(count, seed)):
        words, annotation = list(parse_tree(text).words), ""
        if index % 3:
            start = len(words) - 1 - index % 3
            correction = words[start] if index % 3 == 1 else "whichever"
            words[start] = words[start] + "q" if index % 3 == 1 else "thus"
            annotation = f"A {start} {start + 1}|||R|||{correction}|||REQUIRED|||-NONE-|||0\n"
        blocks.append(f"S {' '.join(words)}\n{annotation}")
    return "\n".join(blocks)


def write_open_corpora(directory):
    write_tree_archive(directory, sources.MASC_FILE, 100)
    write_tree_archive(directory, sources.CRAFT_FILE, 200)
    for seed, name in enumerate(sources.CLEAN_FILES.values()):
        write_file(directory, name, "\n".join(list_sentences(HELD_OUT_CORPUS_SIZE, seed)))
    essays = [sources.ESSAY_FILES["learner"], sources.ESSAY_FILES["school"]]
    for seed, name in enumerate([*sources.EDITED_FILES.values(), *essays], 10):
        sentences = [*list_sentences(30, seed), "They depend on the garden that we bought."]
        write_file(directory, name, "\n".join(sentences))


def write_non_commercial_corpora(directory):
    write_tree_archive(directory, sources.GUM_FILE, 300)
    write_file(directory, sources.QUESTIONBANK_FILE, "\n".join(generate_toy_treebank(10, 400)))
    write_file(directory, sources.ESSAY_FILES["adult"], "\n".join(list_sentences(30, 401)))
    write_file(directory, sources.FCE_FILE, make_m2(HELD_OUT_CORPUS_SIZE, 402))
    for name in sources.WI_FILES:
        write_file(directory, name, make_m2(12, 403))
    rows = [
        (index % 2, text if index % 2 else f"The {text.lower()}")
        for index, text in enumerate(list_sentences(HELD_OUT_CORPUS_SIZE, 404))
    ]
    write_file(directory, sources.COLA_FILE, "".join(f"x\t{y}\t\t{text}\n" for y, text in rows))
    ratings = (f"1\t{text}\t{2 + 2 * y}\t\t{2 + 2 * y}\n" for y, text in rows[:20])
    write_file(directory, sources.GUG_FILE, "".join(ratings))


def train_tokenizer():
    tokenizer = ByteLevelBPETokenizer()
    sentences = list_sentences(200)
    tokenizer.train_from_iterator(
        sentences, 400, special_tokens=["<s>", "<pad>", "</s>"], show_progress=False
    )
    return tokenizer


def write_teacher_model(directory):
    torch.manual_seed(0)
    tokenizer = train_tokenizer()
    config = transformers.RobertaConfig(tokenizer.get_vocab_size(), 32, 2, 2, 64, type_vocab_size=1)
    transformers.RobertaModel(config, add_pooling_layer=False).save_pretrained(directory)
    tokenizer.save(str(directory / "tokenizer.json"))


def write_generator_model(directory):
    torch.manual_seed(0)
    tokenizer = train_tokenizer()
    config = transformers.GPT2Config(
        tokenizer.get_vocab_size(), 128, 32, 1, 2, bos_token_id=2, eos_token_id=2
    )
    transformers.GPT2LMHeadModel(config).save_pretrained(directory)
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        eos_token="</s>",
        model_input_names=["input_ids", "attention_mask"],
    ).save_pretrained(directory)


def create_toy_config(directory):
    """The default mixtures, with few steps and with pretrained models written to `directory`."""
    write_teacher_model(directory / "roberta")
    write_generator_model(directory / "gpt2")
    default = DEFAULT_CONFIG

    def shorten(stage, **changes):
        return replace(stage, step_count=6, warmup_steps=2, row_count=2, **changes)

    return replace(
        default,
        student_shape=TOY_SHAPE,
        teacher_model=str(directory / "roberta"),
        generator_model=str(directory / "gpt2"),
        sample_sizes=SampleSizes(
            corpus_statistics=500,
            label_inventory=300,
            activation_scales=50,
            syntax_learners=60,
            calibration_ngram_samples=20,
        ),
        checkpoint_interval=2,
        open_teacher=shorten(default.open_teacher, averaging_start=0.3),
        open_student=shorten(default.open_student),
        full_teacher=shorten(default.full_teacher),
        learner_teachers=tuple(map(shorten, default.learner_teachers)),
        generation=GenerationStage(
            step_count=20,
            learning_rate=0.01,
            warmup_steps=2,
            row_count=4,
            sampling_batch_count=1,
            sampling_row_count=16,
            sequence_length=40,
        ),
        full_student=shorten(default.full_student),
    )
