#!/bin/sh
# Puts the app, where it now lies, in this user's applications menu. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/scalable/apps"
cp "$here/gm-companion.svg" "$data/icons/hicolor/scalable/apps/"
program=$(printf '%s' "$here/gm-companion" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/gm-companion.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} > "$data/applications/gm-companion.desktop"
echo "GM Companion is in the applications menu."
