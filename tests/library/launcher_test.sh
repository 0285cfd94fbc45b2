#!/usr/bin/env bash
# Runs a copy of ./sieve2d against stand-ins for apt, sudo and CMake, which only note their calls.
set -euo pipefail
project=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checkout="$work/my checkout"
mkdir "$checkout" "$work/bin" "$work/caller"
mkdir -p "$checkout/third_party/packages"
cp "$project/sieve2d" "$checkout"
cp "$project/third_party/setup.sh" "$checkout/third_party"
cp "$project"/third_party/packages/*.txt "$checkout/third_party/packages"

# The launcher sees no other programs than these.
for tool in awk bash cat dirname env getconf grep mkdir readlink sed touch tr xargs echo cp; do
    ln -s "$(type -P "$tool")" "$work/bin"
done
stand_in() {
    printf '#!/usr/bin/env bash\n%s\n' "$2" >"$work/$1"
    chmod +x "$work/$1"
}
stand_in program "echo \"\${PWD##*/} \$# \$1 \$(cat)\"; exit 3"
stand_in bin/apt-get "echo \"apt-get \$*\""
stand_in bin/sudo 'echo -n "sudo "; exec "$@"'
stand_in bin/id "echo \$USER_ID"
stand_in bin/dpkg-query "grep -h -v -x -e \"\$MISSING\" '$checkout'/third_party/packages/*.txt |
    sed 's/^/installed /'"
stand_in bin/cmake "[[ -z \$BROKEN ]] || exit 1
    touch '$checkout/build/build.ninja'; cp '$work/program' '$checkout/build/sieve2d'
    if [[ \$1 == --build ]]; then echo 'ninja: no work to do.'; else echo configuring; fi"

# launch NAME=VALUE...: leaves the exit status in `status` and the two streams in `out` and `err`.
launch() {
    status=0
    out=$(cd "$work/caller" && echo input | env PATH="$work/bin" USER_ID=0 MISSING=none BROKEN= "$@" \
        "$checkout/sieve2d" 'two words' 2>"$work/err") || status=$?
    err=$(<"$work/err")
}
fail() {
    printf '%s\nstatus: %s\nout: %s\nerr: %s\n' "$1" "$status" "$out" "$err"
    exit 1
}

launch MISSING=libhwy-dev
[[ $status == 3 && $out == 'caller 1 two words input' ]] ||
    fail "The program must get the caller's folder, arguments and streams, and set the status"
[[ $err == *'installing libhwy-dev'$'\n'*'recommends libhwy-dev'$'\n'configuring && $err != *sudo* ]] ||
    fail 'Root must be told of the missing package, and get only that one, without sudo'

launch MISSING=cmake USER_ID=1000
[[ $err == *'sudo apt-get'*' install '*cmake ]] || fail 'Other users must install through sudo'

launch
[[ $status == 3 && -z $err ]] || fail 'An up-to-date launch must add no noise'

launch BROKEN=yes
[[ $status == 1 && -z $out ]] || fail 'A failed build must not start the old program'

rm -r "$work/bin/apt-get" "$checkout/build"
launch
[[ $status == 3 && $err == *libsdl2-dev*configuring ]] ||
    fail 'Without apt, the packages must be listed and the build must go on'
