# The API and migrations. It has none of the engine's dependencies, so no torch or spaCy.
FROM python:3.11-slim
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1
WORKDIR /src

COPY pyproject.toml constraints.txt ./
RUN pip install 'pip>=25.1' && pip install --constraint constraints.txt --group api
COPY . .
RUN pip install --no-deps . && useradd --create-home plainword

USER plainword
EXPOSE 8000
CMD ["plainword", "api", "--host", "0.0.0.0", "--port", "8000"]
