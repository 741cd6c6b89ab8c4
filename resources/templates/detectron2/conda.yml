# The job's Python. Detectron2 has no wheels, so it comes from conda, built for CUDA where there is a driver.
name: detectron2
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - pytorch=2.10
  - detectron2=0.6
  - setuptools<82 # Detectron2 imports pkg_resources.
