"""What an operator can set, through `PLAINWORD_*` variables."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError

from plainword.errors import ConfigurationError, describe_fields

Precision = Literal["auto", "float32", "float16", "int8"]
_Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class LSBertWeights(BaseModel):
    """The lambdas of the LSBert paper's equation 6. Only their proportions matter.

    The paper's are all equal. These did better on CoInCo: see docs/quality.md.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    probability: _Weight = 0.4
    frequency: _Weight = 0.2
    loss: _Weight = 0.2
    similarity: _Weight = 0.4
    ppdb: _Weight = 0.2

    @model_validator(mode="after")
    def _not_all_zero(self) -> Self:
        if not self.probability + self.frequency + self.loss + self.similarity:
            raise ValueError("a feature other than ppdb must have a weight above 0")
        return self


class Settings(BaseSettings):
    """Each field is described in docs/configuration.md."""

    model_config = SettingsConfigDict(
        env_prefix="PLAINWORD_", env_ignore_empty=True, env_nested_delimiter="__", frozen=True
    )

    data_dir: Path = Path("~/.local/share/plainword")
    database_url: str | None = Field(default=None, repr=False)
    broker_url: str | None = Field(default=None, repr=False)
    allowed_hosts: Annotated[list[str], NoDecode] = []
    max_characters: int = Field(default=5_000_000, gt=0)
    max_request_bytes: int = Field(default=50_000_000, gt=0)

    chunk_words: int = Field(default=100, gt=0)
    lease_seconds: float = Field(default=20, gt=0)
    sweep_seconds: float = Field(default=3, gt=0)

    device: str = "auto"
    precision: Precision = "auto"
    spacy_pipeline: str | None = None
    encoder: str = "google-bert/bert-base-uncased"
    vectors: str | None = None
    ppdb: str | None = None
    lsbert_weights: LSBertWeights = LSBertWeights()
    lsbert_loss_passes: int = Field(default=3, ge=1, le=10)

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split_hosts(cls, hosts: object) -> object:
        return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts

    @classmethod
    def load(cls) -> Self:
        """Read the environment, and raise `ConfigurationError` on a bad value."""
        try:
            return cls()
        except SettingsError as error:
            raise ConfigurationError(f"A PLAINWORD_* variable is not valid: {error}") from None
        except ValidationError as error:
            named = [
                {**item, "loc": ["PLAINWORD_" + "__".join(map(str, item["loc"])).upper()]}
                for item in error.errors()
            ]
            raise ConfigurationError(describe_fields(named)) from None
