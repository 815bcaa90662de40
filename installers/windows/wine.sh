#!/usr/bin/env bash
# Builds and tests the Windows installer on Linux, under Wine. Run it as root.
#
#   wine.sh build [--small] [--test]   what `python -m installers` does on Windows
#   wine.sh python ARG...              the Windows Python, such as `-m pytest`
#   wine.sh run PROGRAM ARG...         any Windows program
#
# It needs debootstrap, micromamba, uv, binutils, makensis and xvfb-run. WINE_FOLDER holds what it downloads,
# WINE_USER names the Windows user, DISPLAY, if set, is where windows appear, and PYTHON replaces .venv's.
set -euo pipefail

project=$(realpath "$(dirname "$0")/../..")
folder=$(realpath -m "${WINE_FOLDER:-$project/build/wine}")
user=${WINE_USER:-Zoë}
version=$(<"$project/.python-version")
root=$folder/root python=$folder/python-$version icu=$folder/icu prefix=$folder/prefix-$user

# Debian 12's Wine 8 opens no Qt window, so Wine 10 runs in a Debian 13 of its own.
fetch_wine() {
  [ -e "$root/.ready" ] && return
  debootstrap --variant=minbase --include=wine,wine64,fonts-dejavu-core trixie "$root"
  touch "$root/.ready"
}

from_conda() {
  CONDA_OVERRIDE_WIN=10 CONDA_PKGS_DIRS=$folder/packages \
    micromamba create -y -q --platform win-64 -c conda-forge -p "$@"
}

fetch_python() {
  if [ ! -e "$python/python.exe" ]; then
    from_conda "$python" "python=$version"
    rm -rf "${python:?}/lib" # Windows cannot tell it from Lib.
  fi
  cmp -s "$project/installers/pins.txt" "$python/pins.txt" && return
  uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version "$version" --only-binary :all: \
    --target "$python/Lib/site-packages" -r "$project/installers/pins.txt"
  cp "$project/installers/pins.txt" "$python"
}

# Qt uses the ICU that is part of Windows, and Wine lacks it. ICU's own build ends each function's name with
# its version, so a library of the usual name forwards to that one.
add_icu() {
  local system=$prefix/drive_c/windows/system32 major=78
  [ -e "$system/icuuc.dll" ] && return
  [ -e "$icu" ] || from_conda "$icu" "icu=$major"
  cp "$icu"/Library/bin/icu{dt,uc}$major.dll "$system"
  {
    echo EXPORTS
    objdump -p "$system/icuuc$major.dll" | sed -En "s/.*\s(\w+)_$major$/\1 = icuuc$major.\1_$major/p"
  } >"$icu/icuuc.def"
  ld -m i386pep --shared --entry 0 -o "$system/icuuc.dll" "$icu/icuuc.def"
}

make_prefix() {
  [ -e "$prefix/.ready" ] && return
  in_wine wineboot --init
  cp "$python/ucrtbase.dll" "$prefix/drive_c/windows/system32" # NumPy aborts with Wine's own.
  cp "$root"/usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf "$prefix/drive_c/windows/Fonts"
  rm "$prefix"/drive_c/windows/system32/spool/drivers/color/* # Qt finds no screen if Wine has a colour profile.
  touch "$prefix/.ready"
}

# Folders keep their names inside, where they are on drive Z:. The mounts end with the command.
# The small edition downloads its neural model, and so needs this system's certificates.
in_wine() {
  local display=()
  [ -n "${DISPLAY:-}" ] || display=(xvfb-run --auto-servernum --server-args "-screen 0 1280x900x24")
  # shellcheck disable=SC2016
  "${display[@]}" unshare --mount --pid --fork --kill-child bash -euc '
    root=$1 project=$2 folder=$3; shift 3
    for shared in /dev /sys /etc/ssl/certs /tmp/.X11-unix "$project" "$folder" \
      ${XAUTHORITY:+"$(dirname "$XAUTHORITY")"}; do
      mkdir -p "$root$shared" && mount --bind "$shared" "$root$shared"
    done
    mount -t proc proc "$root/proc"
    exec chroot "$root" env --chdir "$project" "$@"
  ' - "$root" "$project" "$folder" \
    USER="$user" HOME="$folder" LC_ALL=C.UTF-8 WINEPREFIX="$prefix" WINEDEBUG=-all \
    WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d" \
    bash -c 'timeout 1800 wine "$@" </dev/null 2>&1 | cat; status=${PIPESTATUS[0]}; wineserver -k; exit "$status"' - "$@"
}

windows_python() {
  WINEPATH="Z:$python;Z:$python/Library/bin" FOREWORD_CACHE="Z:$folder/cache" in_wine "$python/python.exe" "$@"
}

build() {
  local small=() test='' ours=${PYTHON:-.venv/bin/python}
  for option in "$@"; do
    case $option in
      --small) small=(--small) ;;
      --test) test=1 ;;
      *) usage ;;
    esac
  done
  cd "$project"
  if [ ${#small[@]} = 0 ]; then
    FOREWORD_CACHE=$folder/cache "$ours" -m predictor --prepare
  fi
  windows_python -m installers --here --only freeze "${small[@]}"
  # This Wine runs only 64-bit programs, and only Debian's NSIS makes a 64-bit installer.
  "$ours" -m installers.windows.setup --target amd64-unicode
  [ -z "$test" ] || windows_python -m installers --here --only test
}

usage() {
  sed -n '2,9s/^# \?//p' "$0" >&2
  exit 2
}

case ${1:-} in
  build) action=build ;;
  python) action=windows_python ;;
  run) action=in_wine ;;
  *) usage ;;
esac
shift
mkdir -p "$folder"
fetch_wine
fetch_python
make_prefix
add_icu
"$action" "$@"
