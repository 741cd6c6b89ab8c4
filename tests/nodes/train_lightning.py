"""Usage: train_lightning.py DEVICES NODES. Each process says what it ends with."""

import sys

import lightning
import torch


class Line(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.zeros(1))

    def training_step(self, batch):
        return (self.slope * batch).mean()

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=1)


devices, nodes = map(int, sys.argv[1:])
quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
trainer = lightning.Trainer(accelerator="cpu", devices=devices, num_nodes=nodes, max_steps=1, **quiet)
model = Line()
# One number for each process, so the slope shows that all of them took part.
trainer.fit(model, torch.utils.data.DataLoader(-torch.arange(float(devices * nodes))))
print(f"process {trainer.global_rank} of {trainer.world_size} has {model.slope.item()}\n", end="")
