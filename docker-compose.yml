# Put POSTGRES_PASSWORD (letters and digits) in a file named .env, then: docker compose up
x-docketsift: &docketsift
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://docketsift:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/docketsift
    REDIS_URL: redis://redis:6379/0
    DOCKETSIFT_URL: ${DOCKETSIFT_URL:-}
    DOCKETSIFT_ENCODER: ${DOCKETSIFT_ENCODER:-}
    DOCKETSIFT_OIDC_ISSUER: ${DOCKETSIFT_OIDC_ISSUER:-}
    DOCKETSIFT_OIDC_CLIENT_ID: ${DOCKETSIFT_OIDC_CLIENT_ID:-}
    DOCKETSIFT_OIDC_CLIENT_SECRET: ${DOCKETSIFT_OIDC_CLIENT_SECRET:-}
    DOCKETSIFT_OIDC_NAME: ${DOCKETSIFT_OIDC_NAME:-}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *docketsift
    command: [docketsift, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *docketsift
    command: [docketsift, worker]
    healthcheck:
      test: [CMD, docketsift, worker, --check]
      interval: 60s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: docketsift
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, docketsift]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
  redis:
