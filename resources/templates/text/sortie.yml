# Fine-tunes DistilBERT to tell good reviews from bad, tests its endpoint, and can be deployed to a CPU.
# The 200 reviews in data/reviews.csv are made up: a language model wrote and labelled them.
# For your own texts, put a CSV in the project and set `data`, the two columns and `length`.
version: 1
project: {name: text, type: local}

params:
  epochs: {type: int, default: 3, min: 1, help: Passes over the data}
  data: {type: string, default: data/reviews.csv, help: "A CSV with a header row, in UTF-8"}
  text_column: {type: string, default: text, help: The column with the texts}
  label_column: {type: string, default: label, help: The column with their classes}
  model: {type: string, default: distilbert/distilbert-base-uncased, help: "A Hugging Face model, or a folder with one"}
  length: {type: int, default: 32, min: 8, max: 512, help: Texts are cut to this many tokens}
  batch: {type: int, default: 16, min: 1, help: Texts in each step}
  rate: {type: float, default: 0.00005, min: 0, help: The highest learning rate}
  min_accuracy: {type: float, default: 0.6, min: 0, max: 1, help: "Below this, the test fails and no version is made"}

env:
  HF_HUB_DISABLE_TELEMETRY: "1"

environment: {conda: conda.yml}

resources:
  accelerators: auto # A GPU where there is one, else the CPU.

run:
  script:
    - >-
      python train.py --epochs ${{ params.epochs }} --data ${{ params.data }} --model ${{ params.model }}
      --text-column ${{ params.text_column }} --label-column ${{ params.label_column }}
      --length ${{ params.length }} --batch ${{ params.batch }} --rate ${{ params.rate }}

test:
  script:
    - MIN_ACCURACY=${{ params.min_accuracy }} python test_endpoint.py --verbose

service:
  script:
    - python serve.py
  port: 8000
  health: /health
  resources: {vcpus: 2, memory: 2}

io:
  outputs:
    - {from: output/model.safetensors} # Saved after each epoch.
    - {from: "output/*.json"} # The network's settings and the tokenizer.
    - {from: output/metrics.csv}
