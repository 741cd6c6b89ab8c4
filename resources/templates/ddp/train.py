"""Trains an image classifier with DistributedDataParallel. Start it with torchrun.

Every process works out the same batches and takes its share of each, so the weights come out the same,
within rounding, on any number of processes.
"""

import argparse
import math
import os
import random
from pathlib import Path

import torch
import torch.distributed as dist

# The optimizer would import this later, when its default arguments would hold on to the process group.
import torch.distributed.nn
from classifier import SIZE, Images, build_model, load_checkpoint
from torch import nn
from torch.nn.parallel import DistributedDataParallel
from torch.utils.tensorboard import SummaryWriter

GPUS = torch.cuda.device_count() if torch.cuda.is_available() else 0
DEVICE = torch.device(f"cuda:{int(os.environ.get('LOCAL_RANK', '0')) % GPUS}" if GPUS else "cpu")


def my_share(numbers: list[int]) -> list[int]:
    return numbers[dist.get_rank() :: dist.get_world_size()]


def total(value: torch.Tensor) -> float:
    """The sum over all processes."""
    value = value.detach().clone()
    dist.all_reduce(value)
    return float(value)


class Trainer:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.images = Images(arguments.data_path)
        # Sortie sets SORTIE_RESUME when it runs a job again after its machine was taken away.
        resume = os.environ.get("SORTIE_RESUME", "")
        start = load_checkpoint(resume or arguments.load_path) if resume or arguments.load_path else {}
        self.layers = start.get("layers") or [
            int(word) for word in arguments.layers.replace(",", " ").split()
        ]
        torch.manual_seed(0)
        self.model = build_model(self.layers, len(self.images.names)).to(DEVICE)
        self.optimizer = torch.optim.SGD(self.model.parameters(), momentum=0.9)
        self.epochs_done = start["epoch"] if resume else 0
        if start:
            self.model.load_state_dict(start["model"])
        if resume:
            self.optimizer.load_state_dict(start["optimizer"])
        self.parallel = DistributedDataParallel(self.model)
        self.log = SummaryWriter(arguments.log_path, flush_secs=1) if dist.get_rank() == 0 else None

    def step(self, numbers: list[int], rate: float) -> float:
        pixels, labels = self.images.batch(my_share(numbers))
        scores = self.parallel(pixels.to(DEVICE))
        loss = nn.functional.cross_entropy(scores, labels.to(DEVICE), reduction="sum") / len(numbers)
        self.optimizer.zero_grad()
        torch.autograd.backward(
            loss * dist.get_world_size()
        )  # DDP averages the gradients, and shares add up.
        nn.utils.clip_grad_norm_(self.model.parameters(), 1)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        return total(loss)

    def accuracy(self) -> float:
        right = torch.zeros((), device=DEVICE)
        mine = my_share(self.images.held_out)
        for first in range(0, len(mine), 256):
            pixels, labels = self.images.batch(mine[first : first + 256])
            with torch.no_grad():
                right += (self.model(pixels.to(DEVICE)).argmax(1) == labels.to(DEVICE)).sum()
        return total(right) / len(self.images.held_out)

    def train_epoch(self, epoch: int) -> None:
        numbers = self.images.training[: self.arguments.num_samples or None]
        random.Random(epoch).shuffle(numbers)
        size, epochs = self.arguments.batch, self.arguments.epochs
        steps = math.ceil(len(numbers) / size)
        for index in range(steps):
            step = (epoch - 1) * steps + index + 1
            rate = self.arguments.learning_rate * min(step / 10, 1 - (step - 1) / (steps * epochs))
            loss = self.step(numbers[index * size : (index + 1) * size], rate)
            if self.log:
                self.log.add_scalar("train/loss", loss, step)
                self.log.add_scalar("lr", rate, step)
        accuracy = self.accuracy()
        if self.log:
            self.log.add_scalar("val/accuracy", accuracy, step)
            self.save(epoch)
            print(f"Epoch {epoch}/{epochs} is done, with {accuracy:.1%} of the held-out images right")

    def save(self, epoch: int) -> None:
        folder = Path(self.arguments.output_path)
        folder.mkdir(parents=True, exist_ok=True)
        checkpoint = {"model": self.model.state_dict(), "layers": self.layers, "names": self.images.names}
        torch.save(
            checkpoint | {"optimizer": self.optimizer.state_dict(), "epoch": epoch}, folder / "last.partial"
        )
        (folder / "last.partial").replace(folder / "last.pt")

    def finish(self) -> None:
        """Leaves the checkpoint, a few images to try it on, and a model that loads without this code."""
        self.save(max(self.arguments.epochs, self.epochs_done))
        Path("samples").mkdir(exist_ok=True)
        for number in self.images.held_out[:6]:
            image, label = self.images.open(number)
            image.convert("RGB").save(f"samples/{self.images.names[label]}-{number}.png")
        if self.arguments.skip_export == "false":
            example = (torch.zeros(2, 3, SIZE, SIZE),)
            exported = torch.export.export(
                self.model.cpu().eval(), example, dynamic_shapes=({0: torch.export.Dim.AUTO},)
            )
            torch.export.save(exported, Path(self.arguments.output_path) / "model.pt2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--layers", default="16 32 64")
    parser.add_argument("--learning-rate", type=float, default=0.05)
    parser.add_argument("--num-samples", type=int, default=2000)
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--data-path", default="")
    parser.add_argument("--load-path", default="")
    parser.add_argument("--output-path", default="output")
    parser.add_argument("--log-path", default="logs")
    parser.add_argument("--skip-export", choices=["true", "false"], default="false")
    arguments = parser.parse_args()

    if DEVICE.type == "cuda":
        torch.cuda.set_device(DEVICE)
    # NCCL needs a GPU for each process.
    backend = "nccl" if int(os.environ.get("LOCAL_WORLD_SIZE", "1")) <= GPUS else "gloo"
    dist.init_process_group(backend)
    print(f"Process {dist.get_rank()} of {dist.get_world_size()} is training on {DEVICE}, with {backend}")
    trainer = Trainer(arguments)
    for epoch in range(trainer.epochs_done + 1, arguments.epochs + 1):
        trainer.train_epoch(epoch)
    if trainer.log:
        trainer.log.close()
        trainer.finish()
    # A group that is still held keeps its threads, and one that wakes while Python exits aborts the process.
    del trainer
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
