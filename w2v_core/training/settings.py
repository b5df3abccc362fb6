"""What can be tuned."""

from dataclasses import dataclass
from enum import StrEnum

from w2v_core.corpus.settings import CorpusSettings
from w2v_core.declared import Spec, declare
from w2v_core.training.presets import DEFAULT_PRESET, PRESETS

CENTRES = 16  # tokens in a tile; L in the comments on shapes


class Architecture(StrEnum):
    SKIPGRAM = "skipgram"
    CBOW = "cbow"


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"
    MPS = "mps"


class EngineKind(StrEnum):
    AUTO = "auto"
    FUSED = "fused"
    TORCH = "torch"
    TEXTBOOK = "textbook"


class Schedule(StrEnum):
    LINEAR = "linear"
    CONSTANT = "constant"


class Init(StrEnum):
    WORD2VEC = "word2vec"
    UNIFORM = "uniform"


class Gradients(StrEnum):
    SPARSE = "sparse"
    DENSE = "dense"


@dataclass(frozen=True)
class Settings(CorpusSettings):
    """One run's settings. `choose_settings` fills in those marked automatic; the defaults here suit the plots."""

    preset: str = declare(
        DEFAULT_PRESET,
        Spec("Preset", "A set of settings to start from. The others override it.", choices=tuple(PRESETS)),
    )
    architecture: Architecture = declare(
        Architecture.SKIPGRAM,
        Spec(
            "Architecture",
            "Skip-gram predicts the context from a word. CBOW predicts a word from its averaged context.",
        ),
    )
    dim: int = declare(128, Spec("Dimensions", "How many numbers stand for each word.", 2, 1024))
    window: int = declare(5, Spec("Window", "How many words on each side count as context.", 1, 50))
    negatives: int = declare(5, Spec("Negatives", "How many random words each true pair is contrasted with.", 1, 64))
    epochs: int = declare(
        5,
        Spec(
            "Epochs",
            "How many times the text is read.",
            1,
            10_000,
            automatic="5, up to 100 under 10M tokens; fewer after a warm start",
        ),
    )
    device: Device = declare(
        Device.AUTO,
        Spec("Device", "Where to train. auto takes a GPU that has matched the CPU's results and beaten its speed."),
    )
    engine: EngineKind = declare(
        EngineKind.AUTO,
        Spec("Engine", "auto takes fused on a CPU and torch on a GPU. textbook is the slow, readable reference."),
    )
    lr: float = declare(
        0.05,
        Spec(
            "Learning rate",
            "The size of the first steps.",
            1e-6,
            100,
            automatic="0.05; 0.075 for CBOW; 0.003 for the textbook engine",
        ),
    )
    schedule: Schedule = declare(
        Schedule.LINEAR,
        Spec("Rate schedule", "Whether the learning rate falls to zero over the run or stays as it is."),
    )
    batch_size: int = declare(
        4096,
        Spec(
            "Batch size",
            "Tokens in one step; for the textbook engine, training examples.",
            1,
            1_048_576,
            automatic="512; torch engine: 4,096 on a CPU, 16,384 on MPS, 32,768 on CUDA; less on little text",
        ),
    )
    shared_negatives: int = declare(
        16,
        Spec(
            "Shared negatives",
            "How many random words a tile of 16 tokens draws to stand in for all its negatives.",
            1,
            256,
            automatic="16, or 32 for CBOW; in proportion for more negatives, and for a wider skip-gram window",
        ),
    )
    window_decay: float = declare(
        1.0,
        Spec(
            "Window decay",
            "How fast context fades with distance: 0 not at all, 1 as in word2vec, more for faster.",
            0,
            8,
        ),
    )
    noise_exponent: float = declare(
        0.75,
        Spec("Noise exponent", "Negatives are drawn by count to this power: 0 evenly, 1 by frequency.", 0, 1),
    )
    blend: bool = declare(
        False,
        Spec("Blend", "Trains the other architecture too, and keeps the main directions of the two sets of vectors."),
    )
    spelling: float = declare(
        0.0,
        Spec(
            "Spelling",
            "How far each vector is then moved towards those of words that are spelled like it. "
            "Above 0, an unseen word gets a guess.",
            0,
            10,
        ),
    )
    warm_start: str = declare(
        "",
        Spec(
            "Warm start",
            "A model whose vectors, fitted to your dimensions, are the starting inputs. "
            "Its training is not continued: the outputs start afresh.",
            automatic="none",
        ),
    )
    init: Init = declare(
        Init.WORD2VEC,
        Spec("Starting vectors", "word2vec starts with tiny inputs and zero outputs. uniform draws both from -1 to 1."),
    )
    gradients: Gradients = declare(
        Gradients.SPARSE,
        Spec(
            "Adam's gradients",
            "Textbook engine only. dense updates every row at each step; sparse only the batch's rows.",
        ),
    )
    seed: int = declare(1, Spec("Seed", "The same seed and settings give the same vectors on a CPU.", 0, 2**32 - 1))


DECLARED = {one.name: one for one in Settings.settings()}
