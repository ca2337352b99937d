"""A tiny benepar model as a bundle's parser."""

from types import SimpleNamespace

import benepar
import nltk
import torch
import transformers
from benepar.decode_chart import ChartDecoder
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser

from gramjudge import Judge
from gramjudge_training.bundle_writer import save_bundle
from gramjudge_training.cache import ArtifactCache
from gramjudge_training.train import TrainingInputs, train
from support import generate_toy_treebank, parse_tree


def train_benepar(directory):
    words = sorted({word for t in map(parse_tree, generate_toy_treebank(300)) for word in t.words})
    directory.mkdir()
    (directory / "vocab.txt").write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *words]))
    transformers.BertTokenizerFast(
        str(directory / "vocab.txt"), do_lower_case=False
    ).save_pretrained(directory)
    config = transformers.BertConfig(len(words) + 4, 32, 1, 2, 64)
    config.save_pretrained(directory)
    trees = [nltk.Tree.fromstring(f"(TOP {text})") for text in generate_toy_treebank(64)]
    tags = {
        tag: i for i, tag in enumerate(["UNK", *sorted({tag for t in trees for _, tag in t.pos()})])
    }
    hparams = HParams(
        d_model=32, use_chars_lstm=False, use_pretrained=True, use_encoder=False, d_label_hidden=32,
        predict_tags=True, d_tag_hidden=32, tag_loss_scale=5.0, force_root_constituent=True,
    )  # fmt: skip
    parser = ChartParser(tags, ChartDecoder.build_vocab(trees), {}, hparams, str(directory))
    examples = [
        SimpleNamespace(words=t.leaves(), space_after=[True] * len(t.leaves()), tree=t, pos=t.pos)
        for t in trees
    ]
    batch = parser.pad_encoded([parser.encode(example) for example in examples[:16]])
    batch["batch_size"], batch["batch_num_tokens"] = 16, sum(len(e.words) for e in examples[:16])
    optimiser = torch.optim.Adam(parser.parameters(), 0.01)
    for _ in range(40):
        optimiser.zero_grad()
        parser.compute_loss(batch).backward()
        optimiser.step()
    config.benepar = parser.config
    config.save_pretrained(directory)
    torch.save(parser.state_dict(), directory / "benepar_model.bin")


def test_a_benepar_model_serves_as_a_bundles_parser(tmp_path, treebank_file):
    torch.manual_seed(0)
    train_benepar(tmp_path / "benepar")
    data = TrainingInputs(None, treebank_file, False, ArtifactCache(tmp_path / "cache"), 0)
    save_bundle(train(data, str(tmp_path / "benepar")), tmp_path / "bundle")
    texts = ["The dog will visit the garden.", "The the dog will visit the garden."]
    grammatical, ungrammatical = Judge(tmp_path / "bundle").judge_sentences(texts).sentences
    assert grammatical.probability > ungrammatical.probability
    own_parse = benepar.Parser(str(tmp_path / "benepar")).parse(
        benepar.InputSentence([*texts[0][:-1].split(), "."])
    )
    assert nltk.Tree.fromstring(grammatical.evidence.parse) == own_parse[0]
