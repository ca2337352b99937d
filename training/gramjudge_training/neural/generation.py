"""Fine-tunes GPT-2 on learner sentences and samples more of them, as unlabelled transfer text."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, AutoTokenizer

from gramjudge_training.neural.collator import Batch
from gramjudge_training.neural.config import GenerationStage
from gramjudge_training.neural.device import (
    COMPUTE_DTYPE,
    DEVICE,
    HAS_GPU,
    enable_mixed_precision,
)
from gramjudge_training.neural.trainer import TrainingRun, run_training
from gramjudge_training.progress import track_progress

SENTENCES_PER_SEQUENCE = 9
MAX_PROMPT_TOKENS = 20
MIN_SENTENCE_CHARACTERS = 13
IGNORED_LABEL = -100  # transformers' convention


class SentenceGenerator:
    """A sequence is the end-of-text token, then sentences separated by line breaks."""

    def __init__(self, model_name: str, stage: GenerationStage) -> None:
        self._stage = stage
        self._tokenizer = AutoTokenizer.from_pretrained(model_name)  # type: ignore[no-untyped-call]
        self._tokenizer.pad_token = self._tokenizer.eos_token
        # Evaluation mode throughout: fine-tuning uses no dropout.
        self._model = AutoModelForCausalLM.from_pretrained(model_name).train(False)

    def make_batch(self, sources: Sequence[tuple[float, Sequence[str]]], random: Random) -> Batch:
        """`sources` holds (sampling weight, sentences in document order)."""
        texts, weights = [], [weight for weight, _ in sources]
        for _, sentences in random.choices(sources, weights, k=self._stage.row_count):
            start = random.randrange(max(1, len(sentences) - SENTENCES_PER_SEQUENCE))
            text = "\n".join(sentences[start : start + SENTENCES_PER_SEQUENCE])
            texts.append(self._tokenizer.eos_token + text)
        encoded = self._tokenizer(
            texts,
            padding="max_length",
            truncation=True,
            max_length=self._stage.sequence_length + 1,
            return_tensors="pt",
        )
        labels = encoded.input_ids.masked_fill(encoded.attention_mask == 0, IGNORED_LABEL)
        return {**encoded, "labels": labels}

    def fine_tune(self, run: TrainingRun) -> None:
        model, stage = self._model.to(DEVICE), self._stage
        optimiser = torch.optim.AdamW(
            model.parameters(), stage.learning_rate, betas=(0.9, 0.98), fused=HAS_GPU
        )

        def get_rate_factor(step: int) -> float:
            return min(1, (step + 1) / stage.warmup_steps) * (1 - step / stage.step_count)

        def train_step(batch: Batch, step: int) -> Tensor:
            with enable_mixed_precision():
                loss: Tensor = model(**batch, use_cache=False).loss
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            return loss

        run_training(run, model, [optimiser], get_rate_factor, stage.step_count, train_step)

    def sample_sentences(self, prompts: Sequence[str], seed: int) -> list[str]:
        """Every second sequence starts with one of `prompts`, which varies the topics."""
        stage, random = self._stage, Random(seed)
        torch.manual_seed(seed)
        self._model.to(COMPUTE_DTYPE)
        prompts = [f"{prompt}\n" for prompt in prompts]
        encoded = zip(prompts, self._tokenizer(prompts).input_ids, strict=True)
        short_prompts = [prompt for prompt, ids in encoded if len(ids) <= MAX_PROMPT_TOKENS]
        sentences: dict[str, None] = {}
        for _ in track_progress(range(stage.sampling_batch_count), "Sampling"):
            prefixes = [
                random.choice(short_prompts) if row % 2 and short_prompts else ""
                for row in range(stage.sampling_row_count)
            ]
            for text in self._continue_texts(prefixes):
                lines = map(str.strip, text.split("\n")[:-1])  # the last line is truncated
                sentences |= dict.fromkeys(
                    line
                    for line in lines
                    if len(line) >= MIN_SENTENCE_CHARACTERS and "\ufffd" not in line
                )
        return list(sentences)

    def _continue_texts(self, prefixes: Sequence[str]) -> list[str]:
        tokenizer = self._tokenizer
        texts = [tokenizer.eos_token + prefix for prefix in prefixes]
        inputs = tokenizer(texts, padding=True, padding_side="left", return_tensors="pt")
        ids = self._model.generate(
            **inputs.to(DEVICE),
            do_sample=True,
            temperature=self._stage.temperature,
            top_k=0,
            max_new_tokens=self._stage.sequence_length,
            suppress_tokens=[tokenizer.eos_token_id],
            pad_token_id=tokenizer.eos_token_id,
        )
        continuations: list[str] = tokenizer.batch_decode(
            ids[:, inputs.input_ids.shape[1] :].tolist(), clean_up_tokenization_spaces=False
        )
        return continuations
