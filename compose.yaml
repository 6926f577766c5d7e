# Put POSTGRES_PASSWORD (letters and digits) in .env, with any other setting from docs/configuration.md.
services:
  valueloop:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:3000:3000"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://postgres:${POSTGRES_PASSWORD:?Set it in .env}@database/postgres
    depends_on:
      database: { condition: service_healthy }

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 1gb
    command: -c shared_buffers=1GB -c work_mem=32MB -c max_wal_size=4GB -c default_toast_compression=lz4 -c jit=off -c random_page_cost=1.1
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1
      interval: 2s
      retries: 30

volumes:
  database:
