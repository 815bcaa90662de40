#!/bin/sh
# Installs Foreword for this user, in place of any earlier copy. With --remove, takes it away.
# Learnt words and settings are in a folder of their own, which is never touched.
set -eu

here=$(dirname "$(readlink -f "$0")")
target=$HOME/.local/lib/foreword
commands=$HOME/.local/bin
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/foreword.desktop
icon=$data/icons/hicolor/scalable/apps/foreword.svg
config=${XDG_CONFIG_HOME:-$HOME/.config}
autostart=$config/autostart/foreword.desktop
programs="foreword lmbuild foreword-predict"

refuse_if_running() {
  for process in /proc/[0-9]*; do
    case $(readlink "$process/exe" 2>/dev/null) in "$(readlink -m "$target")"/*)
      echo "Foreword is open, perhaps only in the tray. Quit it, and try again." >&2
      exit 2
    esac
  done
}

is_our_link() {
  [ "$(readlink "$commands/$1")" = "$target/$1" ]
}

usual_programs() {
  for type in $(sed -n 's/^MimeType=//p' "$target/foreword.desktop" | tr ';' ' '); do
    echo "$type $(xdg-mime query default "$type" 2>/dev/null)"
  done
}

# Where nobody has chosen a program for a kind of file, a desktop prefers the user's own entry: ours.
keep_usual_programs() {
  echo "$1" | while read -r type program; do
    if [ -n "$program" ] && [ "$(xdg-mime query default "$type")" != "$program" ]; then
      mkdir -p "$config"
      xdg-mime default "$program" "$type" || true
    fi
  done
}

list_entries() {
  update-desktop-database "$data/applications" 2>/dev/null || true
}

install() {
  if [ ! -x "$here/foreword" ]; then
    echo "Foreword is not beside this script. Run the install.sh in the unpacked archive." >&2
    exit 2
  fi
  mkdir -p "$(dirname "$target")" "$commands" "$(dirname "$entry")" "$(dirname "$icon")"
  # The earlier copy goes only when the new one is whole.
  rm -rf "$target.new"
  cp -RP "$here" "$target.new" || { rm -rf "$target.new"; exit 1; }
  rm -rf "$target"
  mv "$target.new" "$target"
  for program in $programs; do
    is_our_link "$program" || ln -s "$target/$program" "$commands/$program" || true
  done
  cp "$target/foreword.svg" "$icon"
  usual=$(usual_programs)
  # A desktop entry escapes an argument once for its quotes, and again as a string.
  quoted=$(printf %s "$target/foreword" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  { grep -v '^Exec=' "$target/foreword.desktop"; printf 'Exec="%s" %%F\n' "$quoted"; } >"$entry"
  list_entries
  keep_usual_programs "$usual"
  echo "Foreword is in your applications menu. To remove it: $target/install.sh --remove"
}

remove() {
  for program in $programs; do
    if is_our_link "$program"; then rm "$commands/$program"; fi
  done
  rm -rf "$target" "$entry" "$icon" "$autostart"
  list_entries
  echo "Foreword is removed. Your learnt words and settings are still in $data/Foreword."
}

case $* in
  "") refuse_if_running; install ;;
  --remove) refuse_if_running; remove ;;
  *) echo "Usage: install.sh [--remove]" >&2; exit 2 ;;
esac
