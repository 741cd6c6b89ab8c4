"""Each process says what it ends with, as in train_lightning.py."""

import torch
from accelerate import Accelerator

accelerator = Accelerator(cpu=True)
model = torch.nn.Linear(1, 1, bias=False)
torch.nn.init.zeros_(model.weight)
weight = model.weight
model, optimizer = accelerator.prepare(model, torch.optim.SGD(model.parameters(), lr=1))
accelerator.backward(model(torch.tensor([-float(accelerator.process_index)])).sum())
optimizer.step()
print(f"process {accelerator.process_index} of {accelerator.num_processes} has {weight.item()}\n", end="")
accelerator.end_training()
