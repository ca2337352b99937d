"""The teacher against RoBERTa, and a tiny teacher and student through training."""

from dataclasses import replace

import pytest
import torch
from transformers import RobertaModel

from gramjudge.text.lexicon import Lexicon
from gramjudge_training.corpora.learners import TokenEdit
from gramjudge_training.neural.collator import Collator
from gramjudge_training.neural.config import DEFAULT_CONFIG
from gramjudge_training.neural.dataset import Example
from gramjudge_training.neural.distillation import TrainableStudent, distil_student
from gramjudge_training.neural.fine_tuning import fine_tune_teacher
from gramjudge_training.neural.heads import make_attention_mask
from gramjudge_training.neural.label_inventory import create_labels, extend_labels
from gramjudge_training.neural.student import normalise_states
from gramjudge_training.neural.teacher import Teacher
from gramjudge_training.neural.trainer import TrainingRun
from gramjudge_training.syntax.splicing import splice_tree
from support import generate_toy_treebank, parse_tree
from toy_recipe import TOY_SHAPE, write_teacher_model

LEXICON = Lexicon({}, {}, [])


def list_examples(count, seed):
    """Every second sentence has an extra "is"."""
    examples = []
    for index, gold in enumerate(map(parse_tree, generate_toy_treebank(count, seed))):
        noisy = splice_tree(gold, 1, 1, ["is"], ["RB"])
        erroneous = Example(noisy.words, [TokenEdit(1, 2, ())], True, noisy)
        examples.append(erroneous if index % 2 else Example(gold.words, [], False, gold))
    return examples


EXAMPLES = list_examples(200, seed=0)
LABELS = extend_labels(create_labels([e.tree for e in EXAMPLES]), EXAMPLES, LEXICON, (9, 9))


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory):
    write_teacher_model(directory := tmp_path_factory.mktemp("roberta"))
    return directory


def collate_examples(model_directory, examples, row_count):
    collator = Collator(model_directory / "tokenizer.json", LEXICON, LABELS)
    rows = collator.pack_examples(examples, row_count)
    return collator.collate_inputs(rows) | collator.collate_labels(rows)


def test_the_teacher_starts_as_roberta_on_each_packed_sentence(model_directory):
    batch = collate_examples(model_directory, EXAMPLES, 1)
    teacher = Teacher(str(model_directory), LABELS).eval()
    states = teacher(batch, make_attention_mask(batch["segments"], torch.float32))[-1]
    is_third = batch["segments"] == 3
    expected = RobertaModel.from_pretrained(model_directory)(batch["ids"][is_third][None])
    torch.testing.assert_close(states[is_third], expected.last_hidden_state[0], atol=1e-4, rtol=0)


def test_the_student_learns_errors_and_tags_from_the_teacher_alone(model_directory, tmp_path):
    torch.manual_seed(0)
    batches = [collate_examples(model_directory, EXAMPLES[i::10], 2) for i in range(10)]
    run = TrainingRun(0, lambda random: random.choice(batches), tmp_path / "checkpoint", 1000)
    schedule = {"step_count": 120, "warmup_steps": 5}
    teacher = Teacher(str(model_directory), LABELS)
    stage = replace(DEFAULT_CONFIG.open_teacher, learning_rate=2e-3, **schedule)
    teacher.load_state_dict(fine_tune_teacher(teacher, stage, run))
    model = TrainableStudent(TOY_SHAPE, LABELS, teacher.pieces.weight)
    stage = replace(DEFAULT_CONFIG.open_student, head_learning_rate=0.01, **schedule)
    distil_student(teacher, model, stage, run)

    student = model.cpu().merge_embeddings()
    batch = collate_examples(model_directory, list_examples(40, seed=1), 4)
    tokens = student(batch, make_attention_mask(batch["segments"], torch.float32))[-1]
    words, _, logits = student.heads(normalise_states(tokens), batch["firsts"], batch["lasts"])
    is_word = batch["word"] >= 0
    assert (logits[..., 2] > 0)[batch["word"] == 1].float().mean() > 0.9
    assert (logits[..., 2] > 0)[batch["word"] == 0].float().mean() < 0.05
    assert (student.heads.tag(words).argmax(-1) == batch["tag"])[is_word].float().mean() > 0.8
