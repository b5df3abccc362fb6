"""What forms and flags are built from, and whose workspace they act on. Nothing here is slow to import."""

from w2v_core.analysis.scoring.measures import BUILT_IN, TESTS, Measure
from w2v_core.analysis.weat_lists import WEAT_LISTS
from w2v_core.corpus import kaggle
from w2v_core.corpus.readers.choices import ENCODINGS, NO_SEPARATOR, SEPARATORS, Reading
from w2v_core.corpus.records import Part
from w2v_core.corpus.settings import CorpusSettings, Tokens
from w2v_core.corpus.words.languages import LANGUAGES
from w2v_core.declared import Declared, Setting
from w2v_core.errors import UserError
from w2v_core.reports.pin import Block, Medium
from w2v_core.reports.styles import RESULT_STYLES
from w2v_core.training.grid import VARIABLE, label_of
from w2v_core.training.presets import DEFAULT_PRESET, PRESETS
from w2v_core.training.progress import Progress
from w2v_core.training.settings import DECLARED, Device, Settings
from w2v_core.vectors.catalogue import CATALOGUE, DEFAULT_WORDS, RARE_NEIGHBOURS, Source
from w2v_core.workspace.choices import Choice, Choices, load_choices, save_choices
from w2v_core.workspace.classroom import CODE_VARIABLE, Classroom
from w2v_core.workspace.home import Workspace
from w2v_core.workspace.records import Status

__all__ = [
    "BUILT_IN",
    "CATALOGUE",
    "CODE_VARIABLE",
    "DECLARED",
    "DEFAULT_PRESET",
    "DEFAULT_WORDS",
    "ENCODINGS",
    "LANGUAGES",
    "NO_SEPARATOR",
    "PRESETS",
    "RARE_NEIGHBOURS",
    "RESULT_STYLES",
    "SEPARATORS",
    "TESTS",
    "VARIABLE",
    "WEAT_LISTS",
    "Block",
    "Choice",
    "Choices",
    "Classroom",
    "CorpusSettings",
    "Declared",
    "Device",
    "Measure",
    "Medium",
    "Part",
    "Progress",
    "Reading",
    "Setting",
    "Settings",
    "Source",
    "Status",
    "Tokens",
    "UserError",
    "Workspace",
    "kaggle",
    "label_of",
    "load_choices",
    "save_choices",
]
