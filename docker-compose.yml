# The production set-up. Copy .env.example to .env first; see docs/deployment.md.
name: ivsbench

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    DATABASE_URL: postgres://ivsbench:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/ivsbench
    REDIS_URL: redis://redis
  volumes:
    - files:/data/files
    - numba:/data/numba
  depends_on:
    prepare: {condition: service_completed_successfully}
  stop_grace_period: 1m # a worker finishes the job in hand

x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 1m

services:
  prepare:
    <<: *site
    command: [ivsweb, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *site
    command: [ivsweb, web, "--bind=0.0.0.0:8000"]
    ports: ["127.0.0.1:${IVS_PORT:-8000}:8000"] # for the proxy that holds the certificate
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - import httpx; httpx.get("http://127.0.0.1:8000/api/v1/health/", timeout=15, trust_env=False).raise_for_status()

  scoring:
    <<: *site
    command: [ivsweb, worker, scoring]
    deploy:
      replicas: ${IVS_SCORING_WORKERS:-1}
    healthcheck:
      <<: *check
      test: [CMD, ivsweb, alive, scoring]

  runs:
    <<: *site
    command: [ivsweb, worker, runs]
    deploy:
      replicas: ${IVS_RUN_WORKERS:-2}
    healthcheck:
      <<: *check
      test: [CMD, ivsweb, alive, runs]

  sweeper:
    <<: *site
    command: [ivsweb, sweep]
    healthcheck:
      <<: *check
      test: [CMD, ivsweb, alive, sweeper]

  postgres:
    image: postgres:15
    # The timeout frees the rows of a worker whose host vanished in mid-transaction.
    command: [postgres, -c, max_connections=200, -c, idle_in_transaction_session_timeout=2min]
    restart: unless-stopped
    environment:
      POSTGRES_USER: ivsbench
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=ivsbench]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it holds only wake-ups, which the sweeper sends again
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
  numba:
