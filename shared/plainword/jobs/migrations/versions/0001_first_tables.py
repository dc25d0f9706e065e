"""Create the first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_, nullable=False) for name, type_ in types.items()]


def _optional(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, type_) for name, type_ in types.items()]


def _create_job_table(name: str, key: list[str], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        *_required(job_id=sa.String(32)),
        *columns,
        sa.PrimaryKeyConstraint("job_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], f"fk_{name}_job_id", ondelete="CASCADE"),
    )


def upgrade() -> None:
    op.create_table(
        "jobs",
        *_required(id=sa.String(32), status=sa.String(16), done=sa.Integer, total=sa.Integer),
        *_optional(error=sa.JSON),
        *_required(created_at=sa.Double, updated_at=sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    _create_job_table("documents", [], *_required(options=sa.JSON, source=sa.LargeBinary))
    _create_job_table(
        "chunks",
        ["number"],
        *_required(number=sa.Integer, state=sa.String(16), attempt=sa.Integer, size=sa.Integer),
        *_optional(sent_at=sa.Double, lease_until=sa.Double, sentences=sa.JSON, summary=sa.JSON),
    )
    op.create_index("ix_chunks_state", "chunks", ["state", "job_id", "number"])
    _create_job_table(
        "edits",
        ["start"],
        *_required(start=sa.Integer, end=sa.Integer, chunk_number=sa.Integer, id=sa.String(32)),
        *_required(original=sa.Text, replacement=sa.Text, applied=sa.Boolean),
        *_required(confidence=sa.Double, alternatives=sa.JSON),
        *_optional(group=sa.String(32)),
    )
    _create_job_table(
        "steps",
        ["chunk_number", "position"],
        *_required(chunk_number=sa.Integer, position=sa.Integer, sentence_number=sa.Integer),
        *_required(sentence=sa.Text, round=sa.Integer, word=sa.Text),
        *_required(features=sa.JSON, candidates=sa.JSON, decision=sa.String(16), reason=sa.Text),
        *_optional(complexity=sa.Double, edit_id=sa.String(32)),
    )
    op.create_table(
        "workers",
        *_required(host=sa.String(255), process=sa.Integer, alive_until=sa.Double),
        sa.PrimaryKeyConstraint("host", "process", name="pk_workers"),
    )
