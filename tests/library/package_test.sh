#!/usr/bin/env bash
# package_test.sh tree|deb BUILD: installs or packs the build, and uses it from somewhere else.
set -euo pipefail
way=$1
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_STATE_HOME=$work

fail() {
    echo "$1"
    exit 1
}

if [[ $way == tree ]]; then
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first 'moved away'
    prefix="$work/moved away"
else
    cpack --config "$build/CPackConfig.cmake" -B "$work"
    depends=" $(dpkg-deb --field sieve2d_*.deb Depends),"
    # One that is linked, and one of each kind that is loaded later.
    for package in libsdl2-2.0-0 libgl1 fonts-open-sans; do
        [[ $depends == *" $package"[,\ ]* ]] || fail "It must depend on $package:$depends"
    done
    [[ $depends != *-dev* ]] || fail "It must need no development package:$depends"
    dpkg-deb --extract sieve2d_*.deb unpacked
    prefix=$work/unpacked/usr
    grep -q 'Permission is hereby granted' "$prefix/share/doc/sieve2d/licences/libimgui-dev"
fi

if readelf --dynamic "$prefix/bin/sieve2d" | grep -F "$build"; then
    fail 'The program must not look into the build folder'
fi
"$prefix/bin/sieve2d" check platformer
"$prefix/bin/sieve2d" --screenshot window.png
[[ $(file --brief window.png) == PNG* ]] || fail 'The screenshot must be a PNG file'

entry=$prefix/share/applications/sieve2d.desktop
desktop-file-validate "$entry"
for file in "bin/$(sed -n 's/^Exec=\([^ ]*\).*/\1/p' "$entry")" \
    "share/icons/hicolor/scalable/apps/$(sed -n 's/^Icon=//p' "$entry").svg" \
    share/sieve2d/scene.schema.json share/doc/sieve2d/{LICENSE,NOTICES.md} \
    include/sieve2d_box2d.h include/sieve/sieve.h; do
    [[ -s $prefix/$file ]] || fail "$file is missing"
done
