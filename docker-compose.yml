# docker compose up --build                 the API and a CPU worker
# docker compose --profile gpu up --build   a GPU worker as well
name: plainword

x-environment: &environment
  PLAINWORD_DATABASE_URL: postgresql://plainword:${POSTGRES_PASSWORD:-plainword}@postgres/plainword
  PLAINWORD_BROKER_URL: redis://redis:6379/0

x-after-migration: &after-migration
  migrate:
    condition: service_completed_successfully
  redis:
    condition: service_healthy

x-worker: &worker
  build:
    context: .
    dockerfile: docker/worker.Dockerfile
  command: [plainword, worker]
  environment: *environment
  depends_on: *after-migration
  # The default network reaches the model hub.
  networks: [default, private]
  volumes: [models:/models]
  restart: unless-stopped
  stop_grace_period: 60s
  healthcheck:
    test: [CMD, plainword, worker, --check]
    interval: 30s
    timeout: 20s
    start_period: 15m

services:
  api:
    build: &api-image
      context: .
      dockerfile: docker/api.Dockerfile
    command: [plainword, api, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      PLAINWORD_ALLOWED_HOSTS: api,${PLAINWORD_ALLOWED_HOSTS:-}
    depends_on: *after-migration
    networks: [default, private]
    # The API has no authentication, so it is published to this machine only.
    ports: ["127.0.0.1:${PLAINWORD_PORT:-8000}:8000"]
    restart: unless-stopped
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker: *worker

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    environment:
      <<: *environment
      PLAINWORD_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

  migrate:
    build: *api-image
    command: [plainword, migrate]
    environment: *environment
    depends_on:
      postgres:
        condition: service_healthy
    networks: [private]

  # Neither of these two publishes a port.
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: plainword
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-plainword}
    networks: [private]
    volumes: [database:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on its socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, plainword]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    # Nothing is saved: the jobs are in SQL, and the sweep sends lost messages again.
    command: [redis-server, --save, "", --maxmemory-policy, noeviction]
    networks: [private]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

networks:
  private:
    internal: true

volumes:
  database:
  models:
