"""Fine-tunes a Hugging Face text classifier on a CSV. The model and its metrics go to output/."""

import argparse
import csv
import json
import math
import os
import random
from collections import Counter
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_model, save_model
from transformers import AutoModelForSequenceClassification, AutoTokenizer

OUTPUT = Path("output")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
MOST_HELD_OUT = 2000

Example = tuple[str, str]  # A text and its label.


def read_examples(path: Path, text_column: str, label_column: str) -> list[Example]:
    csv.field_size_limit(1 << 30)
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.DictReader(file, restval="")
            columns = reader.fieldnames or []
            if missing := [name for name in (text_column, label_column) if name not in columns]:
                raise SystemExit(
                    f"{path} has no column {missing[0]!r}, only {columns}. Set text_column and label_column."
                )
            rows = [(row[text_column].strip(), row[label_column].strip()) for row in reader]
    except OSError as error:
        raise SystemExit(f"Cannot read {path}: {error.strerror}. Set data to a CSV in the project.") from None
    except UnicodeDecodeError:
        raise SystemExit(f"{path} is not in UTF-8. Save it again in that encoding.") from None
    examples = [row for row in rows if all(row)]
    if len(examples) < len(rows):
        print(f"Left out {len(rows) - len(examples)} rows with no text or no label.")
    counts = Counter(label for _, label in examples)
    if sum(count >= 2 for count in counts.values()) < 2:
        raise SystemExit(f"{path} needs two classes or more in {label_column!r}, each with several texts.")
    return examples


def split(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Holds out a fifth of each class, the same in every run."""
    shuffled = random.Random(0).sample(examples, len(examples))
    share = min(0.2, MOST_HELD_OUT / len(examples))
    counts = Counter(label for _, label in examples)
    room = {label: min(math.ceil(count * share), count - 1) for label, count in counts.items()}
    training: list[Example] = []
    held_out: list[Example] = []
    for example in shuffled:
        room[example[1]] -= 1
        (held_out if room[example[1]] >= 0 else training).append(example)
    return training, held_out


def run_on(model: Any, tokenizer: Any, batch: list[Example]) -> tuple[torch.Tensor, int]:
    """The mean loss, and the number of right answers."""
    tokens = tokenizer([text for text, _ in batch], padding=True, truncation=True, return_tensors="pt")
    truth = torch.tensor([model.config.label2id[label] for _, label in batch], device=DEVICE)
    answer = model(**tokens.to(DEVICE), labels=truth)
    return answer.loss, int((answer.logits.argmax(1) == truth).sum())


def validate(model: Any, tokenizer: Any, examples: list[Example], size: int) -> dict[str, float]:
    model.eval()
    total_loss, total_right = 0.0, 0
    for start in range(0, len(examples), size):
        batch = examples[start : start + size]
        with torch.no_grad():
            loss, right = run_on(model, tokenizer, batch)
        total_loss += loss.item() * len(batch)
        total_right += right
    return {"val/loss": total_loss / len(examples), "val/accuracy": total_right / len(examples)}


def save(model: Any, epoch: int) -> None:
    """The file gets its name last, so that a half-written one is never taken for whole."""
    save_model(model, str(OUTPUT / "model.partial"), metadata={"format": "pt", "epoch": str(epoch)})
    (OUTPUT / "model.partial").replace(OUTPUT / "model.safetensors")


def restore(model: Any, path: str) -> int:
    """Returns the number of epochs that the checkpoint has behind it. The optimizer starts afresh."""
    load_model(model, path)
    with safe_open(path, "pt") as checkpoint:
        epoch = int(checkpoint.metadata()["epoch"])
    print(f"Going on after epoch {epoch}", flush=True)
    save(model, epoch)
    return epoch


def train(
    model: Any,
    tokenizer: Any,
    examples: list[Example],
    held_out: list[Example],
    arguments: argparse.Namespace,
) -> None:
    resume = os.environ.get("SORTIE_RESUME")
    done = restore(model, resume) if resume else 0
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    per_epoch = math.ceil(len(examples) / arguments.batch)
    steps = per_epoch * arguments.epochs
    with (OUTPUT / "metrics.csv").open("w", newline="", buffering=1) as file:
        log = csv.DictWriter(file, ["step", "loss", "lr", "val/loss", "val/accuracy"])
        log.writeheader()
        for epoch in range(done + 1, arguments.epochs + 1):
            model.train()
            order = random.Random(epoch).sample(examples, len(examples))
            for number in range(per_epoch):
                step = (epoch - 1) * per_epoch + number + 1
                rate = arguments.rate * min(step / (0.1 * steps), 1 - (step - 1) / steps)
                optimizer.param_groups[0]["lr"] = rate
                start = number * arguments.batch
                loss, _ = run_on(model, tokenizer, order[start : start + arguments.batch])
                optimizer.zero_grad()
                loss.backward()
                optimizer.step()
                row = {"step": step, "loss": loss.item(), "lr": rate}
                if number + 1 == per_epoch:
                    row |= validate(model, tokenizer, held_out, arguments.batch)
                log.writerow(row)
            save(model, epoch)
            print(f"Epoch {epoch}/{arguments.epochs}: {row['val/accuracy']:.1%} of held-out texts are right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data/reviews.csv"))
    parser.add_argument("--text-column", default="text")
    parser.add_argument("--label-column", default="label")
    parser.add_argument("--model", default="distilbert/distilbert-base-uncased")
    for name, default in {"epochs": 3, "length": 32, "batch": 16, "rate": 5e-5}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    print(f"Training on {DEVICE}", flush=True)

    examples, held_out = split(read_examples(arguments.data, arguments.text_column, arguments.label_column))
    labels = sorted({label for _, label in examples})
    print(f"Training on {len(examples)} texts of {len(labels)} classes, and holding out {len(held_out)}.")
    tokenizer = AutoTokenizer.from_pretrained(arguments.model, model_max_length=arguments.length)
    model = AutoModelForSequenceClassification.from_pretrained(
        arguments.model,
        id2label=dict(enumerate(labels)),
        label2id={label: number for number, label in enumerate(labels)},
        problem_type="single_label_classification",
        ignore_mismatched_sizes=True,  # A model that was tuned for other classes gets a new last layer.
    ).to(DEVICE)
    tokenizer.save_pretrained(OUTPUT)
    model.config.save_pretrained(OUTPUT)
    # For the endpoint's test. It is no output, so the texts do not travel with the model.
    (OUTPUT / "held-out.txt").write_text("".join(json.dumps(example) + "\n" for example in held_out))
    train(model, tokenizer, examples, held_out, arguments)


if __name__ == "__main__":
    main()
