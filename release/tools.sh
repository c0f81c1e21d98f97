# shellcheck shell=bash
# Finds tools for the scripts beside this file, and installs missing ones under .tools/.

tools=$PWD/.tools

fail() {
  echo "$*" >&2
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

# conda_install FOLDER REMEDY PACKAGE... fills .tools/FOLDER, or fails with the REMEDY.
conda_install() {
  local folder=$tools/$1 remedy=$2
  shift 2
  [[ -e $folder/installed ]] && return
  have micromamba || fail "$remedy, or install micromamba, with which this build fetches it."
  echo "Installing $* into $folder" >&2
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels -c conda-forge "$@" >&2 ||
    fail "$remedy: conda-forge did not deliver it."
  touch "$folder/installed"
}

# use_program NAME VERSION puts a program on the PATH unless it is there already.
use_program() {
  have "$1" && return
  conda_install "$1-$2" "Put $1 on the PATH" "$1=$2"
  PATH=$tools/$1-$2/bin:$PATH
}
