#!/bin/sh
# Usage: wine.sh EXE TESTS [FLAG...]
# Runs the tests against the Windows binary, in a fresh Wine prefix. Their sandboxes lie directly in C:\.
set -eu
exe=$1 tests=$2
shift 2
scratch=$(mktemp -d)
export WINEPREFIX="$scratch/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
trap 'wineserver -k; wineserver -w; rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

# The session that makes a prefix has no PATH yet. The next one stays, which spares each command Wine's start-up.
wineboot --init >/dev/null 2>&1
wineserver -w
wineserver -p
wineboot >/dev/null 2>&1
cp "$exe" "$WINEPREFIX/drive_c/gdjls.exe"
printf '#!/bin/sh\nexec wine C:/gdjls.exe "$@"\n' >"$scratch/gdjls"
chmod +x "$scratch/gdjls"
GDJLS=$scratch/gdjls TMPDIR=$WINEPREFIX/drive_c "$tests" "$@"
