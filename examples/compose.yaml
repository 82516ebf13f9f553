# feedtrim beside Miniflux. docs/readers.md has the steps.
# If you run Miniflux already, copy the feedtrim service and the FETCHER_ line to your own file.
services:
  feedtrim:
    build: ..
    restart: unless-stopped
    user: "${FEEDTRIM_USER:-1000:1000}"   # the owner of ./data
    volumes:
      - ./data:/data   # the folder, since the config is replaced whole when it is edited
    # No port is published: only these containers can read the feeds.

  miniflux:
    image: miniflux/miniflux:latest
    restart: unless-stopped
    ports:
      - "127.0.0.1:8080:8080"
    depends_on:
      db:
        condition: service_healthy
    environment:
      FETCHER_ALLOW_PRIVATE_NETWORKS: "1"   # lets it fetch http://feedtrim:8080/
      DATABASE_URL: "host=db user=miniflux password=${DB_PASSWORD:?set it in .env} sslmode=disable"
      RUN_MIGRATIONS: "1"
      CREATE_ADMIN: "1"
      ADMIN_USERNAME: admin
      ADMIN_PASSWORD: "${ADMIN_PASSWORD:?set it in .env}"

  db:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: miniflux
      POSTGRES_PASSWORD: "${DB_PASSWORD:?set it in .env}"
    volumes:
      - db:/var/lib/postgresql
    healthcheck:
      test: ["CMD", "pg_isready", "-U", "miniflux"]
      interval: 10s
      start_period: 30s

volumes:
  db:
