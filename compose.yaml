services:
  dealer:
    build: .
    init: true # So that a stop is heard even while Python is still loading.
    restart: unless-stopped
    # Named one by one, so that an OMAHA_DB in .env cannot move the database off its volume.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      OMAHA_CONTACT: ${OMAHA_CONTACT:-}
      OMAHA_METRICS: ${OMAHA_METRICS:-9108} # Never off: the health check needs it.
      OMAHA_SHARD_COUNT: ${OMAHA_SHARD_COUNT:-}
      OMAHA_SHARD_IDS: ${OMAHA_SHARD_IDS:-}
      OMAHA_GLOBAL_LIMIT: ${OMAHA_GLOBAL_LIMIT:-}
      OMAHA_API_URL: ${OMAHA_API_URL:-}
      OMAHA_GATEWAY_URL: ${OMAHA_GATEWAY_URL:-}
    volumes:
      - database:/var/lib/omaha

volumes:
  database:
