import pytest
import torch
import transformers
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser

from gramjudge import BundleError
from gramjudge.syntax.benepar_parser import BeneparParser
from support import run_command

WORDS = ["It", "works", "."]


def save_model(directory, predict_tags=True, **extra_weights):
    """Save an untrained BERT-based parser in benepar's published format."""
    directory.mkdir()
    vocabulary = directory / "vocab.txt"
    vocabulary.write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *WORDS]))
    transformers.BertTokenizerFast(str(vocabulary), do_lower_case=False).save_pretrained(directory)
    config = transformers.BertConfig(len(WORDS) + 4, 8, 1, 2, 8)
    config.save_pretrained(directory)
    hyperparameters = HParams(
        d_model=8, use_chars_lstm=False, use_pretrained=True, use_encoder=False, d_label_hidden=8,
        predict_tags=predict_tags, d_tag_hidden=8, tag_loss_scale=1.0, force_root_constituent=True,
    )  # fmt: skip
    parser = ChartParser({"NN": 0}, {"": 0, "S": 1}, {}, hyperparameters, str(directory))
    config.benepar = parser.config
    config.save_pretrained(directory)
    torch.save(parser.state_dict() | extra_weights, directory / "benepar_model.bin")
    return str(directory)


def test_a_checkpoint_with_position_ids_loads(tmp_path):
    buffers = {"pretrained_model.embeddings.position_ids": torch.arange(512)[None]}
    (tree,) = BeneparParser(save_model(tmp_path / "model", **buffers))([WORDS])
    assert (tree.words, tree.tags, tree.brackets[0]) == (WORDS, ["NN"] * 3, ("S", 0, 3))


def test_a_checkpoint_with_unknown_weights_is_rejected(tmp_path):
    with pytest.raises(BundleError, match=r"(?s)cannot load the benepar model.*surplus"):
        BeneparParser(save_model(tmp_path / "model", surplus=torch.zeros(1)))


def test_training_rejects_a_model_without_a_tagger(tmp_path, treebank_file):
    model = save_model(tmp_path / "model", predict_tags=False)
    paths = ("--treebank", treebank_file, "--cache", tmp_path / "cache", "--out", tmp_path / "out")
    result = run_command("train", "--parser", model, *paths)
    assert result.returncode == 2 and "--predict-tags" in result.stderr
    assert not (tmp_path / "out").exists()
    with pytest.warns(UserWarning, match="no part-of-speech tagger"):  # for an existing bundle
        BeneparParser(model)
