# The job's Python. Conda chooses PyTorch's CUDA build on a machine with an NVIDIA driver.
name: maskrcnn
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch=2.10
  - torchvision=0.25
