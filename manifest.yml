# Paste this at api.slack.com/apps: Create New App, From a manifest. See docs/slack-setup.md.
display_information:
  name: reqcost
  description: Finds the reporting duties in a construction contract and prices them.
  background_color: "#1f3a5f"
features:
  bot_user:
    display_name: reqcost
    always_online: false
  slash_commands:
    - command: /reqcost
      description: Price, review or export this channel's bid
      usage_hint: P90 | set | review | whatif | export | list | help
      should_escape: false
oauth_config:
  scopes:
    bot:
      - channels:history # hear of uploads in public channels
      - channels:read # tell whether a channel is shared with another organisation
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history # the same two, for private channels
      - groups:read
settings:
  event_subscriptions:
    bot_events:
      - channel_shared
      - message.channels
      - message.groups
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
