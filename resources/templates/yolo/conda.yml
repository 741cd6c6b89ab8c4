# The job's Python. Conda chooses PyTorch's CUDA build on a machine with an NVIDIA driver.
name: shapes
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch=2.10
  - torchvision=0.25
  - ultralytics=8.4.25
  - py-opencv=4.*=headless*
