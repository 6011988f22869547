#!/bin/sh
# Writes a command's completion for bash and zsh: completion.sh FOLDER COMMAND PROFTOP
set -eu
folder=$1 name=${2##*/} generator=${0%.sh}.awk

help=$("$2" --help)
formats=$("$3" --format '?' /dev/null 2>&1 || true)
generate() {
    printf '%s\n' "$help" "$formats" | awk -v command="$name" -v shell="$1" -f "$generator"
}
generate bash >"$folder/$name"
generate zsh >"$folder/_$name"
