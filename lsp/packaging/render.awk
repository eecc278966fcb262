# Turns the rows of `interface` into the man page or a completion. Set `format` to man, bash, zsh or fish.
BEGIN { FS = "\t" }
$1 == "version" { version = $2 }
$1 == "summary" { summary = $2 }
$1 == "note" { notes[++note_count] = $2 }
$1 == "rules" { rules = $2; sub(/ $/, "", rules) }
$1 == "command" { commands[++command_count] = $2; operands[$2] = $3; text[$2] = $4 }
$1 == "option" { options[++option_count] = $2; value[$2] = $3; text[$2] = $4 }
$1 == "takes" { choices[$2, $3] = $4; sub(/ $/, "", choices[$2, $3]) }

function replaced(string, old, new,    at, result) {
    while ((at = index(string, old)) > 0) {
        result = result substr(string, 1, at - 1) new
        string = substr(string, at + length(old))
    }
    return result string
}

function quoted(string) { return "'" replaced(string, "'", "'\\''") "'" }
function roff(string) { return "\\&" replaced(replaced(string, "-", "\\-"), "'", "\\(aq") }

# `--to-mode` does not name its choices; they are those of the first option with the same kind of value.
function choices_of(command, option,    i) {
    if (value[option] == "RULES")
        return rules
    for (i = 1; i <= option_count && choices[command, option] == ""; i++)
        if (value[options[i]] == value[option] && (command, options[i]) in choices)
            return choices[command, options[i]]
    return choices[command, option]
}

function write_man(    i) {
    print ".TH GDJLS 1 \"\" \"" version "\"\n.SH NAME"
    print "gdjls \\- language server and linter for Godot\\-JVM games\n.SH SYNOPSIS"
    print ".B gdjls\n.I command\n.RI [ option \"...] [\" operand ...]\n.SH DESCRIPTION\n" roff(summary) "\n.SH COMMANDS"
    for (i = 1; i <= command_count; i++)
        print ".TP\n\\fB" commands[i] "\\fR " roff(operands[commands[i]]) "\n" roff(text[commands[i]])
    print ".SH OPTIONS"
    for (i = 1; i <= option_count; i++)
        print ".TP\n\\fB" roff(options[i]) "\\fR " roff(value[options[i]]) "\n" roff(text[options[i]])
    print ".TP\n\\fB\\-\\-help\\fR, \\fB\\-\\-version\\fR\nprint the usage or the version\n.SH NOTES"
    for (i = 1; i <= note_count; i++)
        print (i > 1 && notes[i - 1] ~ /\.$/ ? ".PP\n" : "") roff(notes[i])
    print ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nturns colour off\n.SH SEE ALSO"
    print "The manual is in\n.I share/doc/gdjls\nof the prefix that gdjls is installed in."
}

function write_bash_command(command,    i, option, names) {
    for (i = 1; i <= option_count; i++) {
        option = options[i]
        if (!((command, option) in choices))
            continue
        names = names " " option
        if (value[option] != "")
            print "    '" command " " option "') words=" (value[option] == "RULES" ? "$rules" : quoted(choices_of(command, option))) " ;;"
    }
    print "    '" command " '*) [[ $word == -* ]] && words='--help" names "'" (command == "rule" ? " || words=$rules" : "") " ;;"
}

# Bash makes `=` a word of its own. With no words to offer, it offers files.
function write_bash(    i, names) {
    print "_gdjls() {\n    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words= chosen="
    print "    local rules=" quoted(rules)
    print "    [[ $word == = ]] && word=\n    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}"
    print "    [[ $word == *,* ]] && chosen=${word%,*}, word=${word##*,}\n    case \"${COMP_WORDS[1]} $before\" in"
    for (i = 1; i <= command_count; i++) {
        names = names " " commands[i]
        write_bash_command(commands[i])
    }
    print "    esac\n    ((COMP_CWORD == 1)) && words='--help --version" names "'"
    print "    COMPREPLY=($(compgen -P \"$chosen\" -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _gdjls gdjls"
}

function zsh_option(command, option,    action) {
    action = value[option] == "FILE" ? "_files" : value[option] == "RULES" ? "_sequence compadd - $rules" : "(" choices_of(command, option) ")"
    return option (value[option] == "" ? "" : "=") "[" replaced(text[option], ":", "\\:") "]" (value[option] == "" ? "" : ":" tolower(value[option]) ":" action)
}

function write_zsh(    i, j, command) {
    print "#compdef gdjls\nlocal -a rules=(" rules ") subcommands=("
    for (i = 1; i <= command_count; i++)
        print "    " quoted(commands[i] ":" text[commands[i]])
    print ")\nif ((CURRENT == 2)); then\n    _describe command subcommands\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in"
    for (i = 1; i <= command_count; i++) {
        print (command = commands[i]) ")\n    _arguments -S \\"
        for (j = 1; j <= option_count; j++)
            if ((command, options[j]) in choices)
                print "        " quoted(zsh_option(command, options[j])) " \\"
        print "        " quoted(command == "rule" ? ":rule:compadd -a rules" : "*:path:_files") "\n    ;;"
    }
    print "esac"
}

function fish_value(command, option) {
    if (value[option] == "" || value[option] == "FILE")
        return value[option] == "" ? "" : " -r"
    return " -x -a " quoted(value[option] == "RULES" ? "(__fish_append , $__gdjls_rules)" : choices_of(command, option))
}

function write_fish(    i, j, command) {
    print "set -g __gdjls_rules " rules
    print "complete -c gdjls -n '__fish_seen_subcommand_from rule' -f -a '$__gdjls_rules'"
    for (i = 1; i <= command_count; i++) {
        print "complete -c gdjls -n __fish_use_subcommand -f -a " (command = commands[i]) " -d " quoted(text[command])
        for (j = 1; j <= option_count; j++)
            if ((command, options[j]) in choices)
                print "complete -c gdjls -n '__fish_seen_subcommand_from " command "' -l " substr(options[j], 3) fish_value(command, options[j]) " -d " quoted(text[options[j]])
    }
}

END {
    if (format == "man") write_man()
    if (format == "bash") write_bash()
    if (format == "zsh") write_zsh()
    if (format == "fish") write_fish()
}
