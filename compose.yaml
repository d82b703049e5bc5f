services:
  dealer:
    build: .
    restart: unless-stopped
    # Named one by one, so that an OMAHA_DB in .env cannot move the database off its volume.
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      OMAHA_CONTACT: ${OMAHA_CONTACT:-}
    volumes:
      - database:/var/lib/omaha

volumes:
  database:
