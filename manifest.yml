display_information:
  name: Standup PM
  description: A project manager who has sat in every standup
  background_color: "#1f3a5f"
features:
  bot_user:
    display_name: pm
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /assign
      description: Ask who should take a task, or give it to someone
      usage_hint: "[@person] task [by Friday]"
      should_escape: true
    - command: /decide
      description: Record a decision
      usage_hint: what was decided, and why
      should_escape: true
    - command: /pm
      description: Ask a question, see the digest, change settings
      usage_hint: help
      should_escape: true
  shortcuts:
    - name: Assign as a task
      type: message
      callback_id: assign_message
      description: Ask who should take this message as a task
    - name: How was this read?
      type: message
      callback_id: show_reading
      description: See what the bot took from this message, and correct it
oauth_config:
  scopes:
    bot:
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:write
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_uninstalled
      - channel_id_changed
      - channel_left
      - channel_rename
      - group_left
      - group_rename
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - message.im
      - tokens_revoked
      - user_change
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
