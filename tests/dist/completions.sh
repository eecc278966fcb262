#!/bin/bash
# Usage: completions.sh PREFIX ARGUMENTS_SOURCE
# Reads the installed man page, and completes lines in each shell.
set -eu
export share=$1/share

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

in_bash() {
    # shellcheck source=/dev/null
    source "$share/bash-completion/completions/gdjls"
    read -ra COMP_WORDS <<<"${1//=/ = }"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _gdjls || true
    echo "${COMPREPLY[@]}"
}

in_fish() {
    # shellcheck disable=SC2016
    line=$1 fish --no-config -c 'source $share/fish/vendor_completions.d/gdjls.fish; complete -C $line' | cut -f1
}

# Zsh completes only on a terminal. The line is then echoed, not run.
in_zsh() {
    line=$1 zsh -f <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($share/zsh/site-functions $fpath); autoload compinit; compinit -u -D; bindkey -e; echo RE""ADY'
zpty -r shell reply '*READY*'
zpty -w shell "$line"$'\t\001''echo GO""T '$'\005'' E""ND'
zpty -r shell reply '*GOT*END*'
print -r -- ${${reply##*GOT}% END*}
ZSH
}

while read -r completed line; do
    for shell in bash fish zsh; do
        offered=$("in_$shell" "$line")
        [[ $offered == *"$completed" ]] || fail "$shell completes '$line' to '$offered', not to '$completed'"
    done
done <<'LINES'
explain gdjls ex
--unsafe-fixes gdjls check --uns
sarif gdjls check --output-format sa
text gdjls report --output-format=t
automatic gdjls migrate --to-mode a
syntax-error,non-public-member gdjls check --ignore syntax-error,non-public-m
non-public-member gdjls rule non-public-m
LINES
for shell in bash fish zsh; do
    [[ $("in_$shell" 'gdjls report --uns') != *unsafe* ]] || fail "$shell offers an option of another command"
done

page=$(groff -man -ww -Tascii -P-cbou "$share/man/man1/gdjls.1" 2>&1)
[[ $page != *warning:* ]] || fail "$page"
# `--stdio` is accepted only for the sake of clients that always add it.
options=$(sed -n 's/^ *{"\(--[a-z-]*\)".*/\1/p' "$2" | grep -vx -- --stdio)
for option in $options; do
    grep -qE -- "^ +$option( |$)" <<<"$page" || fail "neither --help nor the man page has $option"
done
