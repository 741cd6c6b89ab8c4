# The job's Python. To train on a GPU, change both "cpu*" builds to "cuda*".
name: shapes
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch=2.10=cpu*
  - torchvision=0.25=cpu*
  - ultralytics=8.4.25
  - py-opencv=4.*=headless*
