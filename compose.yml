# The bot with its embedded servers. Its tokens are in .env: see .env.example.
services:
  bot:
    build:
      context: .
      args:
        # The package that STANDUP_PM_MEMORY_MODEL_PROVIDER needs, if any. Set it in .env to keep it.
        PROVIDER_PACKAGE: ${PROVIDER_PACKAGE:-}
    env_file: .env
    environment:
      # These hold inside the container, whatever .env says for the host.
      STANDUP_PM_DATA_DIR: /data/standup-pm
      STANDUP_PM_HTTP_HOST: 0.0.0.0
      STANDUP_PM_HTTP_PORT: 8751
    ports:
      - 127.0.0.1:8751:8751
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]

volumes:
  data:
