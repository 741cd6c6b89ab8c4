#pragma once

#include <QByteArray>

// Qt's moc misreads raw strings.
#ifndef Q_MOC_RUN
namespace samples {

inline const QByteArray argparseTypes = R"py(
import argparse, os
from pathlib import Path
from show import show
ROOT = Path(__file__).resolve().parents[0]
EPOCHS = 2 * 5
def truth(text): return text == "True"
def main():
    p = argparse.ArgumentParser()
    # p.add_argument("--commented", default=1)
    p.add_argument("-e", "--epochs", type=int, default=EPOCHS, help="Passes, " "100%% of them")
    p.add_argument("--lr", type=float, default=1e-3)
    p.add_argument("--shift", type=float, default=-1e-7)
    p.add_argument("--name", default="it's $HOME: {a}")
    p.add_argument("--optimizer", choices=("sgd", "adam"), default="sgd")
    p.add_argument("--schedule", choices=["cos", "step"])
    p.add_argument("--seed", type=int)
    p.add_argument("--untyped", default=3)
    p.add_argument("--workers", type=int, default=os.cpu_count())
    p.add_argument("--config", default=ROOT / "a.yaml")
    p.add_argument("-n", action="store_true")
    p.add_argument("--no-cache", dest="cache", action="store_false")
    p.add_argument("--ema", action=argparse.BooleanOptionalAction, default=True)
    p.add_argument("--shuffle", type=bool, default=True)
    p.add_argument("--pin", type=bool, default=False)
    p.add_argument("--flip", type=truth, default=True)
    p.add_argument("--sizes", type=int, nargs="+", default=[32, 64])
    p.add_argument("--globs", nargs="*")
    p.add_argument("--tag", action="append", default=["base"])
    p.add_argument("-v", "--verbose", action="count", default=0)
    p.add_argument("--version", action="version", version="1")
    p.add_argument("--hf-token", default="kept-out")
    show(vars(p.parse_args()))
if __name__ == "__main__":
    main()
)py";

inline const QByteArray optionsUser = R"py(
from lab.options import TrainOptions
from show import show
show(vars(TrainOptions().parse()))
)py";

inline const QByteArray optionClasses = R"py(
from argparse import ArgumentParser as Parser
from .sizes import *
def common():
    parent = Parser(add_help=False)
    parent.add_argument("--batch-size", type=int, default=DEFAULTS["batch"])
    return parent
def unused():
    Parser().add_argument("--never")
def add_switch(parser, name, **more):
    parser.add_argument(f"--{name}", dest=name, action="store_true", **more)
    parser.add_argument("--no-" + name, dest=name, action="store_false")
class Base:
    def add(self, parser):
        parser.add_argument("data")
        return parser
    def parse(self):
        self.parser = self.add(Parser(parents=[common()]))
        return self.parser.parse_args()
class TrainOptions(Base):
    def add(self, parser):
        parser = super().add(parser)
        group = parser.add_argument_group("training")
        group.add_argument("--model", required=True)
        for name, value in [("beta1", 0.9), ("beta2", 0.99)]:
            group.add_argument("--" + name, type=float, default=value)
        add_switch(group, "amp", help="Mixed precision")
        parser.set_defaults(amp=True, beta2=0.5)
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--steps", type=int, default=1000)
        either.add_argument("--hours", type=float, default=1.5)
        return parser
if __name__ == "__main__":
    Parser().add_argument("--only-when-run")
)py";

inline const QByteArray subcommands = R"py(
import argparse, json
from show import show
p = argparse.ArgumentParser()
p.add_argument("--device", default="cpu")
commands = p.add_subparsers(dest="command")
commands.add_parser("export").add_argument("--format", default="onnx")
train = commands.add_parser("train")
train.add_argument("--lr", type=float, default=0.1)
train.set_defaults(**json.load(open("a.json")))
show(vars(p.parse_args()))
)py";

inline const QByteArray click = R"py(
import click
from show import show
@click.group()
@click.option("--debug/--no-debug", default=True)
def cli(debug): show(debug)
@cli.command()
def export(): pass
@cli.command("fit")
@click.argument("data")
@click.option("-e", "--max-epochs", default=5, type=click.IntRange(1, 99))
@click.option("--lr", "rate", default=0.1)
@click.option("--kind", type=click.Choice(["a", "b"]), default="a")
@click.option("--amp", is_flag=True)
@click.option("--tag", multiple=True)
@click.option("-s", type=int)
def train(**values): show(values)
cli()
)py";

inline const QByteArray typer = R"py(
from enum import Enum
from pathlib import Path
from typing import Annotated, List, Optional
import typer
from show import show
class Size(str, Enum):
    small = "s"
    large = "l"
app = typer.Typer()
@app.command()
def main(data: Path, batch_size: int = 8, lr: Annotated[float, typer.Option("--rate", help="Step size")] = 0.1,
         seed: Optional[int] = None, limit: int | None = typer.Option(None, min=1), amp: bool = True,
         size: Size = Size.small, layer: List[int] = typer.Option([1, 2])):
    show(locals())
if __name__ == "__main__":
    app()
)py";

inline const QByteArray hydra = R"py(
import hydra
from omegaconf import OmegaConf
from show import show
@hydra.main(version_base=None, config_path="conf", config_name="config")
def main(config): show(OmegaConf.to_container(config, resolve=True))
main()
)py";

inline const QByteArray abseil = R"py(
from absl import app, flags
from show import show
flags.DEFINE_integer("steps", 10, "Steps")
flags.DEFINE_enum("kind", "a", ["a", "b"], "Kind")
flags.DEFINE_bool("amp", True, "Amp")
flags.DEFINE_list("tags", ["x"], "Tags")
app.run(lambda _: show([flags.FLAGS[name].value for name in ("steps", "kind", "amp", "tags")]))
)py";

inline const QByteArray dataclasses = R"py(
from dataclasses import dataclass, field
from typing import List, Optional
from transformers import HfArgumentParser
from show import show
@dataclass
class Arguments:
    model: str = field(metadata={"help": "A name on the hub"})
    rank: int = 8
    limit: Optional[int] = field(default=None)
    fast: bool = field(default=True)
    targets: List[str] = field(default_factory=lambda: ["q", "v"])
show(vars(HfArgumentParser((Arguments,)).parse_args_into_dataclasses()[0]))
)py";

} // namespace samples
#endif
