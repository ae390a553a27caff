name: diff
# That of the helm-diff whose flags it takes, since helmfile decides by this number which flags it may pass.
version: 3.15.11+chartplan
usage: Show what an upgrade or a rollback would change, with chartplan
description: Show what an upgrade or a rollback would change, with chartplan
platformCommand:
  - os: linux
    command: ${HELM_PLUGIN_DIR}/diff.sh
hooks:
  install: '"$HELM_PLUGIN_DIR/install.sh"'
