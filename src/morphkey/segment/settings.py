"""The settings of all methods together. The command line makes its options from these, so imports must stay light."""

from dataclasses import dataclass, fields

from morphkey.base.errors import Change, InputError
from morphkey.segment.adaptor.settings import AdaptorSettings
from morphkey.segment.neural.settings import NeuralSettings
from morphkey.segment.subwords.settings import SubwordSettings

OWNERS = (AdaptorSettings, SubwordSettings, NeuralSettings)


@dataclass(frozen=True)
class MethodOptions(NeuralSettings, SubwordSettings, AdaptorSettings):
    """None leaves a choice to the method."""

    def __post_init__(self) -> None:
        for field in fields(MethodOptions):
            value, most = getattr(self, field.name), field.metadata.get("most")
            if type(value) is int and not 1 <= value <= (most or value):
                remedy = f"Give a number from 1 to {most:,}." if most else "Give a number from 1 up."
                raise InputError(f"This setting cannot be {value}.", remedy, changes=[Change(field.name)])
