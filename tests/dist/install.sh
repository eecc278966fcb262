#!/bin/sh
# Usage: install.sh DEB STATIC_BINARY
# Installs gdjls in each way, outside the checkout, and has it check a game. The roots need the superuser.
set -eu
deb=$1 binary=$2 checkout=$PWD

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

scratch=$(mktemp -d)
trap 'as_root rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 1' INT TERM
cd "$scratch"

# Usage: expect PATTERN COMMAND...
expect() {
    pattern=$1
    shift
    "$@" >output 2>&1 && grep -q -- "$pattern" output && return
    echo "FAILED: '$*' should succeed and print '$pattern':" >&2
    cat output >&2
    exit 1
}

# Usage: expect_working GAME COMMAND...
expect_working() {
    game=$1
    shift
    expect 'Player.kt:.*non-public-member' "$@" check "$game"
    expect 'Spawner' "$@" report "$game"
    expect 'public' "$@" rule non-public-member
}

echo 'The static binary, in a root that holds only it and a game'
mkdir empty
cp "$binary" empty/gdjls
cp -R "$checkout/docs/example" empty/game
expect_working /game as_root chroot empty /gdjls

echo 'The .deb, in a minimal system'
# shellcheck source=/dev/null
expect 'installed successfully' as_root debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" system
as_root cp "$deb" system/gdjls.deb
as_root cp -R "$checkout/docs/example" system/game
expect 'Setting up gdjls' as_root chroot system dpkg --install /gdjls.deb
expect_working /game as_root chroot system gdjls
expect 'libzip' cat system/usr/share/doc/gdjls/THIRD-PARTY-NOTICES.txt
expect 'gdjls' cat system/usr/share/doc/gdjls/docs/recipes/gitlab-ci.yml system/usr/share/doc/gdjls/editors/neovim/gdjls.lua
expect 'Removing gdjls' as_root chroot system dpkg --remove gdjls

echo 'A fresh clone, deleted after installing'
git clone --quiet "file://$checkout" clone
unset MAKEFLAGS BUILD
make -s -C clone -j"$(getconf _NPROCESSORS_ONLN)" install DESTDIR="$scratch/a stage" PREFIX=/opt/gdjls >/dev/null
cp -R 'a stage/opt/gdjls' prefix
make -s -C clone uninstall DESTDIR="$scratch/a stage" PREFIX=/opt/gdjls
expect '^0$' sh -c 'find "a stage" -type f | wc -l'
rm -rf clone
expect_working empty/game env -i prefix/bin/gdjls

"$checkout/tests/dist/completions.sh" "$scratch/prefix" "$checkout/lsp/cli/arguments.c"
echo 'All installations work'
