# One server for a class, on PostgreSQL. docs/classroom.md has the .env that it needs and the proxy in front.
name: qauto

services:
  server:
    build: .
    restart: unless-stopped
    environment:
      QAUTO_DATABASE: postgres://qauto@db/qauto?sslmode=disable
      # Apart from the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a random one in .env}
      MCP_SECRET: ${MCP_SECRET:?put a random one in .env}
      MCP_FALLBACK_ACCOUNT: "off"
      # These are passed on if .env sets them. It needs one of the first two.
      MCP_PUBLIC_URL:
      MCP_ALLOWED_HOSTS:
      MCP_ALLOWED_ORIGINS:
      MCP_SIGNUP:
      MCP_SIGNUP_CODE:
      MCP_SERVE_API:
      MCP_TOOLSETS:
      LOG_FORMAT:
      LOG_LEVEL:
      TZ:
    ports:
      # Loopback only: requests carry passwords, so they must come through the TLS proxy.
      - 127.0.0.1:8000:8000
    depends_on:
      db:
        condition: service_healthy
    # The server gives calls in flight a minute.
    stop_grace_period: 70s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: qauto
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random one in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-run server answers on its socket before the real one starts.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=qauto]
      interval: 5s
      start_period: 1m

volumes:
  postgres:
