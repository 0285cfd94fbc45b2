#!/usr/bin/env bash
# manual_test.sh PROGRAM: runs each sieve2d command in the manual, compares the output where the
# page shows it, and follows each link between the project's files.
set -euo pipefail
program=$1
project=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
pages=("$project"/*.md "$project"/docs/*.md)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_STATE_HOME=$work

fail() {
    printf '%s\n' "$@"
    exit 1
}

# The files that the manual takes the reader to have.
cp -r "$project/docs" .
cp "$project/scenes/who-hits-whom.json" level.json
echo 'config_version=5' >project.godot
printf '[gd_scene format=3]\n[node name="Ball" type="RigidBody2D"]\n' >ball.tscn
mkdir -p MyUnityGame/ProjectSettings
printf 'Physics2DSettings:\n  m_LayerCollisionMatrix: %s\n' "$(printf 'f%.0s' {1..256})" \
    >MyUnityGame/ProjectSettings/Physics2DSettings.asset

# run_command ARGUMENTS: as typed. It leaves what was printed in `output`.
run_command() {
    local words status=0
    mapfile -t words < <(xargs -n 1 -r <<<"${1%%[#>]*}")
    # With no command it would open the window, and wait.
    if ! grep -qE "^ +${words[0]:-none} " <<<"$usage"; then words+=(--screenshot window.png); fi
    output=$("$program" "${words[@]}" 2>&1 </dev/null) || status=$?
    [[ $status == 0 || $status == 1 && ${words[0]} == lint ]] ||
        fail "sieve2d$1" "ended with status $status:" "$output"
    commands=$((commands + 1))
}

check_commands() {
    local line block=
    while IFS= read -r line; do
        if [[ $line == '```'* ]]; then
            block=${line#'```'}
        elif [[ $block =~ ^(sh|console)$ && $line =~ ^(\$ )?(\./)?sieve2d( .*)?$ ]]; then
            run_command "${BASH_REMATCH[3]}"
        elif [[ $block == console && -n $line && $line != … ]]; then
            grep -qxF -e "$line" <<<"$output" || fail "$1 shows:" "$line" 'It prints:' "$output"
        fi
    done <"$1"
}

anchors_in() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

check_links() {
    local link file
    while read -r link; do
        file=$(dirname "$1")/${link%%#*}
        [[ $link != '#'* ]] || file=$1
        [[ -e $file ]] || fail "$1 links to $link, which is missing"
        [[ $link != *'#'* ]] || grep -qxF -e "${link#*#}" <<<"$(anchors_in "$file")" ||
            fail "$1 links to $link, which has no such heading"
    done < <(sed '/^`\{3\}/,//d' "$1" | grep -oP '\]\(\K(?!https?:)[^) ]+(?=\))')
}

usage=$("$program" --help)
commands=0
for page in "${pages[@]}"; do
    check_links "$page"
    check_commands "$page"
done
((commands > 0)) || fail 'No command was found'
echo "$commands commands ran"
