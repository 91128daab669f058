# docker compose run --rm bot setup   # once
# docker compose up -d
#
# The variables below are optional, and may go in a file named .env beside this one.

# Fixed, so that a newer download in another folder finds the same data.
name: chabudai

services:
  bot:
    build:
      context: .
      # So that each build has the base image's latest security fixes.
      pull: true
    init: true
    # Docker cannot tell a wrong token from a crash. So after a wrong token or setting the bot
    # says so once and waits, unhealthy, for config.toml to change.
    command: [run, --unattended]
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      LANGUAGE: ${LANGUAGE:-${LANG:-}}
      PGPASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    logging:
      driver: local

  # With COMPOSE_PROFILES=postgres and a POSTGRES_PASSWORD, and in config.toml
  # url = "postgresql://chabudai@postgres/chabudai"
  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: chabudai
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chabudai]
      interval: 5s
      retries: 20
    logging:
      driver: local

volumes:
  data:
  postgres:
