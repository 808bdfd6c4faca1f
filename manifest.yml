# Paste this at api.slack.com/apps: Create New App, From a manifest. See docs/slack-setup.md.
display_information:
  name: reqcost
  description: Finds the reporting duties in a construction contract and prices them.
  background_color: "#1f3a5f"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: reqcost
    always_online: false
  shortcuts:
    - name: Price this
      type: message
      callback_id: price_this
      description: Start a bid from this message's files
    - name: Add to bid
      type: message
      callback_id: add_to_bid
      description: Add this message's files to a bid
  slash_commands:
    - command: /reqcost
      description: Price, review or export this channel's bid
      usage_hint: P90 | set | review | whatif | export | list | help
      should_escape: true # so that `assign R3 @ana` says who that is
oauth_config:
  scopes:
    bot:
      - channels:history # hear of uploads in public channels
      - channels:read # tell who can read a channel
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history # the same two, for private channels
      - groups:read
      - im:history # direct messages
      - users:read # tell a guest from a full member, and know an owner's name and time zone
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - channel_id_changed
      - channel_shared
      - file_shared
      - member_joined_channel
      - member_left_channel
      - message.channels
      - message.groups
      - message.im
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
